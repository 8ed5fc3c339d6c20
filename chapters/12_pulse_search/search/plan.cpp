#include "plan.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

namespace {

constexpr std::size_t least_samples = 128;  // after the sweep, to measure the noise on
constexpr double longest_sweep_allowed = 1 << 20;
constexpr std::size_t most_delays = 1 << 26, largest_chunk = 1 << 22;

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::invalid_argument(otherwise);
}

std::string whole(double number) {
  return std::to_string(std::llround(std::min(std::floor(number), 1e18)));
}

// From one trial to the next, some channels' delays move by a sample. A narrow pulse between the
// two matches the better one in all but half of those channels, at worst.
constexpr double most_lost = 0.2;

// The step at which that many are lost on average.
double find_safe_dm_step(const Recording& recording) {
  const double top = std::ranges::max(recording.megahertz);
  double all_delays = 0;  // in samples, at DM 1
  for (const double megahertz : recording.megahertz)
    all_delays += delay_seconds(1, megahertz, top) / recording.sample_seconds;
  return 2 * most_lost * static_cast<double>(recording.channels()) / all_delays;
}

// The step is 1, 1/2, 1/3 or so on, which keeps the whole numbers among the trials.
std::size_t trials_needed(const Options& options, double safe_dm_step, std::size_t most) {
  const double steps = std::ceil((options.dm_max - options.dm_min) * std::ceil(1.1 / safe_dm_step));
  return static_cast<std::size_t>(std::min(steps + 1, static_cast<double>(most)));
}

std::vector<int> delays_at(double dm, const Recording& recording) {
  const double top = std::ranges::max(recording.megahertz);
  std::vector<int> delays;
  for (const double megahertz : recording.megahertz)
    delays.push_back(static_cast<int>(
        std::lround(delay_seconds(dm, megahertz, top) / recording.sample_seconds)));
  return delays;
}

}  // namespace

Plan::Plan(const Recording& recording, const Options& options)
    : channels(recording.channels()), safe_dm_step(find_safe_dm_step(recording)) {
  require(0 <= options.dm_min && options.dm_min <= options.dm_max && std::isfinite(options.dm_max),
          "the DM range needs 0 <= --dm-min <= --dm-max");
  require(options.threshold >= 3 && std::isfinite(options.threshold),
          "--threshold must be at least 3, or noise passes it everywhere");
  require(options.chunk >= 1 && options.chunk <= largest_chunk,
          "--chunk must be from 1 to " + whole(largest_chunk));
  const std::size_t most_trials = std::min<std::size_t>(1 << 20, most_delays / channels);
  const std::size_t asked =
      options.trials.value_or(trials_needed(options, safe_dm_step, most_trials));
  require(asked >= 1 && asked <= most_trials,
          "--trials must be from 1 to " + std::to_string(most_trials));
  require(recording.samples >= least_samples, "the recording is shorter than the sweep: it has " +
                                                  std::to_string(recording.samples) +
                                                  " samples, and a search needs the sweep and " +
                                                  std::to_string(least_samples) + " more");

  const auto [bottom, top] = std::ranges::minmax(recording.megahertz);
  const double per_dm = delay_seconds(1, bottom, top) / recording.sample_seconds;
  const auto spare = static_cast<double>(recording.samples - least_samples);
  const std::string sweep = "DM " + whole(options.dm_max) + " takes " +
                            whole(per_dm * options.dm_max) + " samples to cross the band";
  const std::string advice =
      "; try --dm-max " + whole(std::min(spare, longest_sweep_allowed) / per_dm);
  require(per_dm * options.dm_max <= spare, "the recording is shorter than the sweep: it has " +
                                                std::to_string(recording.samples) +
                                                " samples, and " + sweep + advice);
  require(per_dm * options.dm_max <= longest_sweep_allowed,
          sweep + ", and the limit is " + whole(longest_sweep_allowed) + advice);

  const std::size_t count = options.dm_min == options.dm_max ? 1 : asked;
  const double range = options.dm_max - options.dm_min;
  const auto steps = static_cast<double>(std::max<std::size_t>(count - 1, 1));
  dm_step = range / steps;
  const bool fill_gaps = !options.trials && dm_step <= safe_dm_step;
  for (std::size_t trial = 0; trial < count; ++trial)
    add_trial(options.dm_min + range * static_cast<double>(trial) / steps, recording,
              fill_gaps ? 4 : 0);
}

// By chance, more delays move at some steps than at others. Such a step is halved.
void Plan::add_trial(double dm, const Recording& recording, int most_halvings) {
  const std::vector<int> next = delays_at(dm, recording);
  if (most_halvings > 0 && !dms.empty()) {
    const int* last = delays_of(trials() - 1);
    int moves = 0;
    for (std::size_t c = 0; c < channels; ++c) moves += next[c] - last[c];
    const int lost = moves / 2;
    if (lost > most_lost * static_cast<double>(channels)) {
      add_trial((dms.back() + dm) / 2, recording, most_halvings - 1);
      add_trial(dm, recording, most_halvings - 1);
      return;
    }
  }
  dms.push_back(dm);
  sweeps.push_back(std::ranges::max(next));
  delays.insert(delays.end(), next.begin(), next.end());
}
