// Cleaning, first part: what one thread does to measure the samples. clean.cuh has the kernels.
#pragma once

#include <cmath>

#include "recording.hpp"

// Each channel is cut into segments of this many samples, counted from the start of the recording.
inline constexpr int segment_length = 64;

// Some spectra of a recording, as they are stored. The first of them begins a segment.
struct Spectra {
  const std::byte* stored;
  Format format;
  std::int64_t first, count, channels;

  __host__ __device__ float operator()(std::int64_t t, std::int64_t channel) const {
    return format.sample(stored, t * channels + channel);
  }
  __host__ __device__ std::int64_t segments() const {
    return (count + segment_length - 1) / segment_length;
  }
  __host__ __device__ std::int64_t end_of(std::int64_t segment) const {
    return segment + 1 < segments() ? (segment + 1) * segment_length : count;
  }
};

// Whether each channel of spectrum `t` holds expected(channel), or NaN.
template <class Expected>
__host__ __device__ bool holds_only(Spectra spectra, std::int64_t t, Expected expected) {
  for (std::int64_t c = 0; c < spectra.channels; ++c) {
    if (fabsf(spectra(t, c) - expected(c)) > 0) return false;
  }
  return true;
}

// A recorder fills a gap with one value, or repeats one spectrum. Noise does neither.
__host__ __device__ inline bool is_blank(Spectra spectra, std::int64_t t) {
  const auto repeats = [&](std::int64_t other) {
    return other >= 0 && other < spectra.count &&
           holds_only(spectra, t, [&](std::int64_t c) { return spectra(other, c); });
  };
  const float any = spectra(t, spectra.channels / 2);
  const bool flat = std::isfinite(any) && holds_only(spectra, t, [&](std::int64_t) { return any; });
  return flat || repeats(t - 1) || repeats(t + 1);
}

// The samples that one channel has in one segment.
struct Segment {
  double mean;  // floats may be 1e9 ± 100
  float deviation, lowest;
  int count;

  __host__ __device__ bool has_noise() const {
    return count >= 8 && deviation > 0 && deviation < INFINITY;
  }
};

// A lost packet leaves zeros in some channels. They are no data, unless the noise comes near zero.
__host__ __device__ inline bool zero_is_missing(double mean, double deviation) {
  return deviation > 0 && fabs(mean) > 5 * deviation;
}

// Sums from which a mean and a deviation follow. They are about the first sample, to keep digits.
struct Moments {
  double origin = 0, sum = 0, squares = 0;
  int count = 0;

  __host__ __device__ void add(double sample, int times) {
    if (count == 0) origin = sample;
    sum += times * (sample - origin);
    squares += times * (sample - origin) * (sample - origin);
    count += times;
  }
  __host__ __device__ double mean() const { return count > 0 ? origin + sum / count : 0; }
  __host__ __device__ double deviation() const {
    return count > 1 ? sqrt((squares - sum * sum / count) / (count - 1)) : 0;
  }
};

__host__ __device__ inline Segment measure_segment(Spectra spectra, const std::uint8_t* blank,
                                                   std::int64_t segment, std::int64_t channel) {
  Moments moments;
  float lowest = INFINITY;
  int zeros = 0;
  for (std::int64_t t = segment * segment_length; t < spectra.end_of(segment); ++t) {
    const float sample = spectra(t, channel);
    if (blank[t] || !std::isfinite(sample)) continue;
    if (sample == 0) {
      ++zeros;
    } else {
      moments.add(sample, 1);
      lowest = fminf(lowest, sample);
    }
  }
  if (!zero_is_missing(moments.mean(), moments.deviation())) moments.add(0, zeros);
  return {moments.mean(), static_cast<float>(moments.deviation()), lowest, moments.count};
}
