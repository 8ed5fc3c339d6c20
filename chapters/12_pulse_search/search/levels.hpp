// Cleaning, second part: a segment's baseline and deviation come from the segments around it.
#pragma once

#include "quantile.hpp"
#include "segments.hpp"

inline constexpr int neighbours = 16;  // segments on each side that have a say in a level

// What a segment would hold with no pulse in it. A deviation of 0 means that nobody can tell.
struct Level {
  double baseline;      // in the middle of the segment
  double slope, curve;  // of the baseline, for each segment and its square
  double deviation;
  double leeway;  // how far from the baseline a mean may be, for noise and drift alone

  // The baseline at sample `i` of the segment, which may be beyond either end of it.
  __host__ __device__ double at(int i) const {
    return baseline + slope * ((i + 0.5) / segment_length - 0.5);
  }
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

// How far a neighbour's mean is above the baseline that this level leads to.
__host__ __device__ inline double above(Level level, Segment segment, int away) {
  return segment.mean - (level.baseline + away * (level.slope + away * level.curve));
}

// Least squares, through the means of the neighbours within `reach` that are like the `guess`. It
// is a straight line unless it may be `curved`.
__host__ __device__ inline Level refit(Column<Segment> segments, std::int64_t here, Level guess,
                                       int reach, bool curved) {
  double n = 0, x = 0, xx = 0, xxx = 0, xxxx = 0, y = 0, xy = 0, xxy = 0;
  for (int away = -reach; away <= reach; ++away) {
    const Segment segment = segments[here + away];
    const double height = above(guess, segment, away), weight = segment.count, square = away * away;
    const bool alike = fabs(height) <= guess.leeway && segment.deviation < 1.4 * guess.deviation;
    if (!segment.has_noise() || !alike) continue;
    n += weight;
    x += weight * away;
    xx += weight * square;
    xxx += weight * square * away;
    xxxx += weight * square * square;
    y += weight * height;
    xy += weight * height * away;
    xxy += weight * height * square;
  }
  if (n == 0) return guess;

  const double spread = n * xx - x * x, skew = n * xxx - x * xx, rise = n * xy - x * y;
  const double determinant = spread * (n * xxxx - xx * xx) - skew * skew;
  const bool can_curve = curved && determinant > 0.1 * spread * spread;
  const double curve = can_curve ? (spread * (n * xxy - xx * y) - skew * rise) / determinant : 0;
  const double slope = spread > 0 ? (rise - curve * skew) / spread : 0;
  guess.baseline += (y - slope * x - curve * xx) / n;
  guess.slope += slope;
  guess.curve += curve;
  return guess;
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

  const double usual = quantile<count>(0.5F, deviation_of);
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
  const auto change_over = [&](int i, int apart) {
    const Segment one = neighbour(i), other = neighbour(i + apart);
    return one.has_noise() && other.has_noise() ? static_cast<float>(fabs(one.mean - other.mean))
                                                : INFINITY;
  };
  const double drift = quantile<count - 4>(0.25F, [&](int i) { return change_over(i, 4); });
  Level level{quantile<count>(0.5F, mean_of), 0, 0, deviation, fmax(deviation / 2, 8 * drift)};
  for (int round = 0; round < 2; ++round) level = refit(segments, here, level, neighbours, false);

  // A shorter curve follows more of a drift. It eats more of a wide pulse too, so it is used only
  // where the mean changes clearly more than noise would make it. Near either end, a line would
  // miss by more, so less will do; and the curve is shorter still, to keep its two sides even.
  const auto to_end =
      static_cast<double>(2 * here < segments.segments ? here : segments.segments - 1 - here);
  const double slow_drift = quantile<count - 8>(0.5F, [&](int i) { return change_over(i, 8); });
  if (slow_drift < (to_end < 6 ? 0.2 : 0.3) * deviation) return level;
  const auto reach = static_cast<int>(fmin(fmax(to_end, 4.0), 10.0));
  for (int round = 0; round < 2; ++round) level = refit(segments, here, level, reach, true);
  return level;
}
