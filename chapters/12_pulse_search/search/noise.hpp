// How noisy a boxcar is, which is the N of its S/N.
#pragma once

#include "bytes.hpp"
#include "plan.hpp"

// One trial's series as running totals, so that a sum of any length is one subtraction. The totals
// wrap round, which leaves the differences exact.
struct Series {
  const unsigned* totals;  // totals[t] is the sum of all the samples before instant t
  std::int64_t channels;
  int earliest, end;  // no boxcar starts before the one, or has its middle at the other

  // Of `width` samples from `start` on.
  __host__ __device__ float sum(int start, int width) const {
    return above_zero(totals[start + width] - totals[start], width);
  }
  __host__ __device__ float above_zero(std::int64_t bytes, int width) const {
    return static_cast<float>(bytes - clean_zero * channels * width);
  }
};

// A real pulse has soft edges, so what is next to it is left out of any comparison.
__host__ __device__ inline int gap_beside(int width) { return (width + 1) / 2; }

// Whether a channel has any data for the stretch that begins at `spectra`, or for its tracks.
__host__ __device__ inline bool has_data(const std::uint8_t* spectra, std::int64_t channels,
                                         std::int64_t channel, std::int64_t instants) {
  for (std::int64_t t = -widest; t < instants + widest; t += 13) {  // out of step with any packets
    if (spectra[t * channels + channel] != clean_zero) return true;
  }
  return false;
}

// The deviation of one sample of a series, if its channels are pure noise. Dither adds the 1/6.
__host__ __device__ inline float pure_noise(int channels_with_data) {
  return sqrtf(static_cast<float>(channels_with_data) *
               (clean_deviation * clean_deviation + 1.0F / 6));
}

// The deviation of boxcars of this width, from the steps between them, as a multiple of pure noise.
// It looks at one side of `edge`: before it if `side` is -1, and after it if 1. `own_dip` is
// a step that the pulse itself may have made, in the same units.
__host__ __device__ inline float roughness(Series series, int edge, int side, int width,
                                           float pure_sample, float own_dip) {
  const int stride = (width + 1) / 2;
  const int room = (context - widest - 2 * width) / stride, count = room < 256 ? room : 256;
  const int nearest = side < 0 ? edge - 2 * width : edge;
  const float scale = 1 / (pure_sample * sqrtf(2 * static_cast<float>(width)));

  // Raise `usual` until half of the steps are within it. Those far beyond it are other pulses.
  for (float usual = 1;; usual *= 1.5F) {
    int steps = 0, within = 0, kept = 0;
    float squares = 0;
    for (int i = 0; i < count; ++i) {
      const int at = nearest + side * i * stride;
      const float step = fabsf(series.sum(at + width, width) - series.sum(at, width)) * scale;
      if (step == 0) continue;  // no data
      ++steps;
      if (step <= usual) ++within;
      if (step > 4 * usual) continue;
      ++kept;
      squares += step * step;
    }
    if (steps == 0) return 1;
    if (2 * within < steps) continue;

    // A few steps give a rough measure, so believe it only as far as it is clearly above 1.
    const float measured = sqrtf(squares / static_cast<float>(kept));
    const float doubt = sqrtf(2 / static_cast<float>(kept)) + own_dip / 2;
    return fmaxf(1, fminf(measured, 1 + 2 * (measured - 1 - doubt)));
  }
}

// Real noise is often worse than pure: the channels rise and fall together, and more so over longer
// times. So measure it on each side of the boxcar, and take the louder.
__host__ __device__ inline float noise_around(Series series, int start, int width, float excess,
                                              float pure_sample) {
  // Cleaning took some of a wide pulse for baseline, which left a dip around it. That is no noise.
  const float pure = pure_sample * sqrtf(static_cast<float>(width));
  const float dip = excess / pure * static_cast<float>(width) / (2 * neighbours * segment_length);

  float worse = 1;
  for (int side = -1; side <= 1; side += 2) {
    const int edge = side < 0 ? start - gap_beside(width) : start + width + gap_beside(width);
    worse = fmaxf(worse, roughness(series, edge, side, width, pure_sample, dip));
    if (width < 64) continue;

    // There is room for few wide steps. If narrower ones are rough, expect that to go on growing.
    const float quarter = roughness(series, edge, side, width / 4, pure_sample, dip / 8);
    if (quarter < 1.5F) continue;
    const float growth = quarter / roughness(series, edge, side, width / 16, pure_sample, 0);
    worse = fmaxf(worse, quarter * fminf(growth, 4));
  }
  return worse * pure;
}
