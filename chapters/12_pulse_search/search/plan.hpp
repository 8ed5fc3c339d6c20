// What to search for, and the delay that each trial expects in each channel.
#pragma once

#include <optional>

#include "recording.hpp"

inline constexpr int widest = 256;          // boxcars are 1, 2, 4, ... 256 samples wide
inline constexpr int context = 6 * widest;  // samples on each side that a score may depend on
inline constexpr int stretch = 2048;        // a chunk is a whole number of these

struct Options {
  double dm_min = 0, dm_max = 799;
  std::optional<std::size_t> trials{};  // or as many as the recording needs
  float threshold = 7;
  std::size_t chunk = 16384;  // samples; rounded up to whole stretches
};

// How much later than the top frequency a pulse arrives.
inline double delay_seconds(double dm, double megahertz, double top) {
  return 4148.808 * dm * (1 / (megahertz * megahertz) - 1 / (top * top));
}

struct Plan {
  // Throws std::invalid_argument if the options make no sense, or do not suit the recording.
  Plan(const Recording& recording, const Options& options);

  std::size_t trials() const { return dms.size(); }
  std::size_t longest_sweep() const { return sweeps.back(); }
  // What a window holds besides its chunk.
  std::size_t overlap() const { return context + longest_sweep() + context; }
  const int* delays_of(std::size_t trial) const { return &delays[trial * channels]; }

  std::size_t channels;
  double dm_step = 0;       // between most trials; a few are closer
  double safe_dm_step;      // at which a pulse between trials keeps 80% of its S/N
  std::vector<double> dms;  // rising
  std::vector<int> delays;  // in samples: [trial][channel]
  std::vector<int> sweeps;  // each trial's longest delay

 private:
  void add_trial(double dm, const Recording& recording, int most_halvings);
};
