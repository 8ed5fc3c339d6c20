// What one thread does to score a few instants of one trial. score.cuh has the kernels.
#pragma once

#include "noise.hpp"

// Each run of instants has a score for each family of widths: 1 to 4, 8 to 32, and 64 to 256. With
// only one score, a wide signal would hide a narrow pulse in its middle.
inline constexpr int run_length = 4, families = 3;
inline constexpr int glance = 16;  // instants that worth_scoring() looks at together

struct Boxcar {
  int start, width;
  float snr, noise;
};

// Four boxes on one side of a boxcar, scaled to its width.
struct Side {
  float level;  // of the middle two, so that another pulse in one of them does not count
  float nearest, lowest, highest;
};

__host__ __device__ inline Side look_beside(Series series, int start, int width, int side) {
  const int box = width > 16 ? width : 16;
  const int first = side < 0 ? start - gap_beside(width) - box : start + width + gap_beside(width);
  float all = 0, lowest = INFINITY, highest = -INFINITY;
  for (int i = 0; i < 4; ++i) {
    const float sum = series.sum(first + side * i * box, box);
    all += sum;
    lowest = fminf(lowest, sum);
    highest = fmaxf(highest, sum);
  }
  const float scale = static_cast<float>(width) / static_cast<float>(box);
  return {(all - lowest - highest) / 2 * scale, series.sum(first, box) * scale, lowest * scale,
          highest * scale};
}

// How far a boxcar stands above its surroundings; or 0, if it is not the shape of a pulse.
__host__ __device__ inline float excess_of(Series series, int start, int width, float least) {
  // A pulse falls away on both sides. A step does not.
  const float sum = series.sum(start, width);
  const float before = series.sum(start - gap_beside(width) - width, width);
  const float after = series.sum(start + width + gap_beside(width), width);
  const float above_both = sum - fmaxf(before, after);
  if (2 * above_both <= least) return 0;

  const Side left = look_beside(series, start, width, -1),
             right = look_beside(series, start, width, 1);
  const float level = fmaxf(fmaxf(left.level, right.level), fminf(left.nearest, right.nearest));
  const float above_level = sum - level;
  const bool on_brow = above_level > 2 * above_both;  // of a drift, as it barely falls away

  // The level farther out has less noise in it than the two neighbours, so use it where it fits.
  const float excess = fmaxf(above_both / sqrtf(2), on_brow ? 0 : above_level);

  // The ground between two dips is no pulse.
  const float ground = fminf(0, fmaxf(left.highest, right.highest));
  if (sum - ground < excess / 2) return 0;

  // The baseline's own swings look like wide pulses. But they go on falling, to one side.
  const float fall = fmaxf(fmaxf(before, level) - left.lowest, fmaxf(after, level) - right.lowest);
  if (width >= 16 && (on_brow || fall > excess / 2)) return 0;

  // If one half has nearly all of it, leave it to a narrower boxcar.
  const bool lopsided = width > 1 && fabsf(2 * series.sum(start, width / 2) - sum) > excess / 2;
  return lopsided ? 0 : excess;
}

// `pure` is from pure_noise(). The S/N is 0 unless it is a hit.
__host__ __device__ inline Boxcar measure_boxcar(Series series, int start, int width, float pure,
                                                 float threshold) {
  const float least = threshold * pure * sqrtf(static_cast<float>(width));
  const float excess = excess_of(series, start, width, least);
  if (excess <= least) return {};
  const float noise = noise_around(series, start, width, excess, pure);
  return excess / noise > threshold ? Boxcar{start, width, excess / noise, noise} : Boxcar{};
}

// The start of the largest sum of this width, from `first` up to `end`.
__host__ __device__ inline int best_start(Series series, int first, int end, int width) {
  int best = first;
  for (int start = first + 1; start < end; ++start) {
    if (series.sum(start, width) > series.sum(best, width)) best = start;
  }
  return best;
}

// The best of a family's boxcars whose middles are in the run from `first` on. Of wide ones, only
// the largest in each eighth of a width is measured, for the run in which that eighth begins.
__host__ __device__ inline Boxcar best_boxcar(Series series, int first, int family, float pure,
                                              float threshold) {
  Boxcar best{};
  const int narrowest = 1 << 3 * family;
  for (int width = narrowest; width <= 4 * narrowest; width *= 2) {
    const int eighth = (width + 7) / 8;
    if (first % eighth != 0) break;
    for (int middle = first; middle < first + run_length; middle += eighth) {
      const int end = (middle + eighth < series.end ? middle + eighth : series.end) - width / 2;
      const int start = middle - width / 2;
      if (start < series.earliest || start >= end) continue;
      const Boxcar boxcar =
          measure_boxcar(series, best_start(series, start, end, width), width, pure, threshold);
      if (boxcar.snr > best.snr) best = boxcar;
    }
  }
  return best;
}

// Nearly everything is noise, and this says so cheaply for `glance` instants from `first` on. It
// tries every narrow boxcar and a few wide ones, with a low threshold to make up for the rest.
__host__ __device__ inline bool worth_scoring(Series series, int first, float pure,
                                              float threshold) {
  if (pure == 0) return false;  // no data
  const auto lower_level = [&](int start, int end, int length) {
    return fminf(series.sum(start - length, length), series.sum(end, length)) /
           static_cast<float>(length);
  };
  const auto passes = [&](float sum, int width, float level) {
    const auto samples = static_cast<float>(width);
    return sum - level * samples > 0.55F * threshold * pure * sqrtf(samples);
  };

  constexpr int narrow = 8;
  unsigned totals[glance + narrow];  // each is loaded once, for up to 8 boxcars
  for (int i = 0; i < glance + narrow; ++i) totals[i] = series.totals[first - narrow / 2 + i];
  const float level = lower_level(first - narrow / 2, first + glance + narrow / 2, 4 * narrow);
  for (int width = 1; width <= narrow; width *= 2) {
    unsigned most = 0;
    for (int i = narrow / 2 - width / 2, end = i + glance; i < end; ++i) {
      const unsigned bytes = totals[i + width] - totals[i];
      if (bytes > most) most = bytes;
    }
    if (passes(series.above_zero(most, width), width, level)) return true;
  }

  for (int width = 2 * narrow; width <= widest; width *= 2) {
    const int apart = width == glance ? glance / 2 : glance;
    for (int middle = first + apart / 2; middle < first + glance; middle += apart) {
      const int start = middle - width / 2;
      if (passes(series.sum(start, width), width, lower_level(start, start + width, 4 * width)))
        return true;
    }
  }
  return false;
}
