// What one thread does to clean a recording. clean.cuh has the kernels.
//
// Each channel is cut into segments, counted from the start of the recording. A segment's baseline
// and deviation come from the segments around it. Each sample then becomes one byte, which says how
// many deviations it is above the baseline.
#pragma once

#include <cmath>

#include "median.hpp"
#include "recording.hpp"

inline constexpr int segment_length = 64;  // samples
inline constexpr int neighbours = 16;      // segments on each side that have a say in a level

// The byte for a sample on the baseline, and for no data. Most of the range is left for pulses.
inline constexpr int clean_zero = 32;
inline constexpr float clean_deviation = 2.5F;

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

__host__ __device__ inline Segment measure_segment(Spectra spectra, const std::uint8_t* blank,
                                                   std::int64_t segment, std::int64_t channel) {
  double origin = 0, sum = 0, squares = 0;
  float lowest = INFINITY;
  int count = 0;
  for (std::int64_t t = segment * segment_length; t < spectra.end_of(segment); ++t) {
    const float sample = spectra(t, channel);
    if (blank[t] || !std::isfinite(sample)) continue;
    if (count == 0) origin = sample;
    sum += sample - origin;
    squares += (sample - origin) * (sample - origin);
    if (sample < lowest) lowest = sample;
    ++count;
  }
  if (count < 2) return {origin, 0, lowest, count};
  const double variance = (squares - sum * sum / count) / (count - 1);
  return {origin + sum / count, static_cast<float>(sqrt(variance)), lowest, count};
}

// What a segment would hold with no pulse in it. A deviation of 0 means that nobody can tell.
struct Level {
  double baseline;  // in the middle of the segment
  double slope;     // of the baseline, for each segment
  double deviation;
  double leeway;  // how far from the baseline a mean may be, for noise and drift alone
};

// One channel of a [segment][channel] array.
template <class T>
struct Column {
  const T* top;
  std::int64_t segments, channels;

  // Empty beyond either end.
  __host__ __device__ T operator[](std::int64_t segment) const {
    return segment >= 0 && segment < segments ? top[segment * channels] : T{};
  }
};

// The straight line through the means of those neighbours that lie near the `guess`.
__host__ __device__ inline Level fit_line(Column<Segment> segments, std::int64_t here,
                                          Level guess) {
  double n = 0, x = 0, xx = 0, y = 0, xy = 0;
  for (int away = -neighbours; away <= neighbours; ++away) {
    const Segment segment = segments[here + away];
    const double weight = segment.count, above = segment.mean - guess.baseline - away * guess.slope;
    const bool near = fabs(above) <= guess.leeway;
    if (!segment.has_noise() || !near) continue;
    n += weight;
    x += weight * away;
    xx += weight * away * away;
    y += weight * above;
    xy += weight * away * above;
  }
  if (n == 0) return guess;
  const double spread = n * xx - x * x;
  const double tilt = spread > 0 ? (n * xy - x * y) / spread : 0;
  return {guess.baseline + (y - tilt * x) / n, guess.slope + tilt, guess.deviation, guess.leeway};
}

// Medians give a first guess, which a step or a pulse cannot spoil. The neighbours that are near it
// then refine it, with a line that follows a drift.
__host__ __device__ inline Level fit_level(Column<Segment> segments, std::int64_t here) {
  constexpr int count = 2 * neighbours + 1;
  const auto neighbour = [&](int i) { return segments[here - neighbours + i]; };
  const auto deviation_of = [&](int i) {
    return neighbour(i).has_noise() ? neighbour(i).deviation : INFINITY;
  };
  const auto mean_of = [&](int i) {
    return neighbour(i).has_noise() ? static_cast<float>(neighbour(i).mean) : INFINITY;
  };

  const double usual = median<count>(deviation_of);
  if (usual == 0) return {};
  double variances = 0, ordinary = 0;
  for (int i = 0; i < count; ++i) {
    const double deviation = deviation_of(i);
    if (deviation < usual / 1.4 || deviation > usual * 1.4) continue;
    variances += deviation * deviation;
    ++ordinary;
  }
  const double deviation = sqrt(variances / ordinary);

  // A drift changes the mean all along, and a step or a pulse only in one place.
  constexpr int apart = 4;
  const double usual_change = median<count - apart>([&](int i) {
    const Segment one = neighbour(i), other = neighbour(i + apart);
    return one.has_noise() && other.has_noise() ? static_cast<float>(fabs(one.mean - other.mean))
                                                : INFINITY;
  });
  const Level guess{median<count>(mean_of), 0, deviation, fmax(deviation / 2, 4 * usual_change)};
  return fit_line(segments, here, fit_line(segments, here, guess));
}

// The level to clean a segment by; or none, if the segment is to count as no data.
__host__ __device__ inline Level trusted_level(Column<Level> levels, std::int64_t here,
                                               Segment segment) {
  const Level own = levels[here];
  if (own.deviation == 0) return {};
  Level level = own;
  for (int side = -1; side <= 1; side += 2) {
    const Level next = levels[here + side];
    if (next.deviation == 0) continue;
    const double step = next.baseline - (own.baseline + side * own.slope);
    if (fabs(step) > own.leeway / 2) return {};  // it could be anywhere in this segment
    level.deviation = fmax(level.deviation, next.deviation);
  }

  // A channel that is stuck is dead, unless it is stuck high: a bright pulse does that.
  const bool stuck = segment.count >= 8 && segment.deviation == 0;
  if (stuck && segment.mean < level.baseline + 0.5 * level.deviation) return {};

  // A pulse only adds, so wide swings both ways are noise.
  const bool louder = segment.deviation > 1.4 * level.deviation;
  const bool swings_low = segment.lowest < level.baseline - 4 * level.deviation;
  if (louder && swings_low) level.deviation = segment.deviation;
  return level;
}

// From 0 up to 1, and the same in every run.
__host__ __device__ inline float dither(std::int64_t t, std::int64_t channel) {
  auto bits = static_cast<std::uint64_t>(t * 65536 + channel) * 0x9E3779B97F4A7C15U;
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
  return static_cast<float>(bits >> 56) / 256;
}

// Rounds up or down at random, as plain rounding would turn a smooth baseline into steps. From 83
// deviations on, the scale is logarithmic, so that even the brightest pulse keeps its peak.
__host__ __device__ inline std::uint8_t to_byte(double deviations, float dither) {
  constexpr double knee = 240;
  double byte = clean_zero + clean_deviation * deviations;
  if (byte > knee) byte = fmin(knee + 2 * log2(byte / knee), 255.0);
  return byte > 0 ? static_cast<std::uint8_t>(byte + dither) : 0;
}

// Writes one channel of one segment to `out`, which is at the segment's first spectrum. Returns how
// many of its samples were no data.
__host__ __device__ inline int clean_segment(Spectra spectra, const std::uint8_t* blank,
                                             Level level, std::int64_t segment,
                                             std::int64_t channel, std::uint8_t* out) {
  const std::int64_t start = segment * segment_length;
  const double scale = level.deviation > 0 ? 1 / level.deviation : 0;
  int flagged = 0;
  for (int i = 0; start + i < spectra.end_of(segment); ++i) {
    const float sample = spectra(start + i, channel);
    std::uint8_t byte = clean_zero;
    if (scale == 0 || blank[start + i] || !std::isfinite(sample)) {
      ++flagged;
    } else {
      const double baseline = level.baseline + level.slope * ((i + 0.5) / segment_length - 0.5);
      byte = to_byte((sample - baseline) * scale, dither(spectra.first + start + i, channel));
    }
    out[i * spectra.channels + channel] = byte;
  }
  return flagged;
}
