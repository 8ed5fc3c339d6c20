// Cleaning, second part: a segment's baseline and deviation come from the segments around it.
#pragma once

#include "median.hpp"
#include "segments.hpp"

inline constexpr int neighbours = 16;  // segments on each side that have a say in a level

// What a segment would hold with no pulse in it. A deviation of 0 means that nobody can tell.
struct Level {
  double baseline;  // in the middle of the segment
  double slope;     // of the baseline, for each segment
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

// The straight line through the means of those neighbours that are like the `guess`.
__host__ __device__ inline Level fit_line(Column<Segment> segments, std::int64_t here,
                                          Level guess) {
  double n = 0, x = 0, xx = 0, y = 0, xy = 0;
  for (int away = -neighbours; away <= neighbours; ++away) {
    const Segment segment = segments[here + away];
    const double weight = segment.count, above = segment.mean - guess.baseline - away * guess.slope;
    const bool near = fabs(above) <= guess.leeway && segment.deviation < 1.4 * guess.deviation;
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
