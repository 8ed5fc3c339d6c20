// Cleaning, last part: each sample becomes one byte, which says how many deviations it is above the
// baseline.
#pragma once

#include "levels.hpp"

// The byte for a sample on the baseline, and for no data. Most of the range is left for pulses.
inline constexpr int clean_zero = 32;
inline constexpr float clean_deviation = 2.5F;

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

// One channel of one segment.
struct Samples {
  Spectra spectra;
  const std::uint8_t* blank;
  std::int64_t segment, channel;
  Level level;

  __host__ __device__ std::int64_t start() const { return segment * segment_length; }
  __host__ __device__ int size() const {
    return static_cast<int>(spectra.end_of(segment) - start());
  }

  // NaN, where there is no data.
  __host__ __device__ float operator[](int i) const {
    const float sample = spectra(start() + i, channel);
    const bool lost = sample == 0 && zero_is_missing(level.baseline, level.deviation);
    return blank[start() + i] || lost || !std::isfinite(sample) ? NAN : sample;
  }
};

// What to divide a segment by; or 0, if it is to count as no data.
__host__ __device__ inline double deviation_for(Segment segment, Level earlier, Level own,
                                                Level later) {
  if (own.deviation == 0) return 0;
  const double deviation = fmax(own.deviation, fmax(earlier.deviation, later.deviation));

  // A channel that is stuck is dead, unless it is stuck high: a bright pulse does that.
  const bool stuck = segment.count >= 8 && segment.deviation == 0;
  if (stuck && segment.mean < own.baseline + deviation / 2) return 0;

  // A pulse only adds, so wide swings both ways are noise.
  const double floor = fmin(own.baseline, fmin(earlier.baseline, later.baseline)) - 4 * deviation;
  const bool louder = segment.deviation > 1.4 * deviation && segment.lowest < floor;
  return louder ? segment.deviation : deviation;
}

// The baseline is `earlier` up to sample `at`, and then `later`. It is known to within `doubt`.
struct Baseline {
  Level earlier, later;
  int at, doubt;
};

// The segment's own, unless that does not meet its neighbours'. Then there is a step, at whichever
// place fits the samples best.
__host__ __device__ inline Baseline baseline_for(Samples samples, Level earlier, Level later,
                                                 double deviation) {
  const Level own = samples.level;
  const double most = own.leeway / 2;
  if (fabs(earlier.baseline - own.baseline) <= most && fabs(later.baseline - own.baseline) <= most)
    return {own, own, 0, 0};

  int best = 0;
  double misfit = 0, least_misfit = 0;  // of a step after sample i, against one before sample 0
  for (int i = 0; i < samples.size(); ++i) {
    const double off_earlier = samples[i] - earlier.at(i), off_later = samples[i] - later.at(i);
    if (std::isnan(off_earlier)) continue;
    misfit += off_earlier * off_earlier - off_later * off_later;
    if (misfit >= least_misfit) continue;
    least_misfit = misfit;
    best = i + 1;
  }
  const double height = (later.baseline - earlier.baseline) / deviation;
  return {earlier, later, best,
          static_cast<int>(fmin(1 + 24 / (height * height), 1.0 * segment_length))};
}

// A neighbour's level, carried on to the middle of this segment; or this one's, if it has none.
__host__ __device__ inline Level carried_on(Column<Level> levels, std::int64_t here, int side) {
  Level level = levels[here + side];
  if (level.deviation == 0) return levels[here];
  level.baseline -= side * level.slope;
  return level;
}

// Writes one channel of one segment to `out`, which is at the segment's first spectrum. Returns how
// many of its samples were no data.
__host__ __device__ inline int clean_segment(Spectra spectra, const std::uint8_t* blank,
                                             Column<Level> levels, Segment measured,
                                             std::int64_t segment, std::int64_t channel,
                                             std::uint8_t* out) {
  const Samples samples{spectra, blank, segment, channel, levels[segment]};
  const Level earlier = carried_on(levels, segment, -1), later = carried_on(levels, segment, 1);
  const double deviation = deviation_for(measured, earlier, samples.level, later);
  const Baseline baseline =
      deviation > 0 ? baseline_for(samples, earlier, later, deviation) : Baseline{};
  const double scale = deviation > 0 ? 1 / deviation : 0;

  int flagged = 0;
  for (int i = 0; i < samples.size(); ++i) {
    const float sample = samples[i];
    const bool at_step = i >= baseline.at - baseline.doubt && i < baseline.at + baseline.doubt;
    std::uint8_t byte = clean_zero;
    if (scale == 0 || at_step || std::isnan(sample)) {
      ++flagged;
    } else {
      const double above =
          sample - (i < baseline.at ? baseline.earlier.at(i) : baseline.later.at(i));
      byte = to_byte(above * scale, dither(spectra.first + samples.start() + i, channel));
    }
    out[i * spectra.channels + channel] = byte;
  }
  return flagged;
}
