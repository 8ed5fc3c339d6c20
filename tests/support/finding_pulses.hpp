// Whether the search finds what was planted, and nothing else. Each check runs at a small size, for
// the CPU backend, and at a full one with the default options.
#pragma once

#include "testing.hpp"

#include <sstream>

#include "blemishes.hpp"
#include "search/search.hpp"

namespace testing {

struct Size {
  int channels;
  double dm;  // of the usual pulse
  Options options;
};

// Whether their tracks are close, both at the top of the band and at the bottom.
inline bool is_pulse(const Hit& hit, const Plan& plan, const Sky& sky, Planted pulse) {
  const double at_top =
      static_cast<double>(hit.sample - pulse.sample) + (hit.width - pulse.width) / 2.0;
  const double at_bottom = at_top + sky.sweep(plan.dms[hit.trial]) - sky.sweep(pulse.dm);
  return std::max(std::abs(at_top), std::abs(at_bottom)) <= 2 + 0.75 * pulse.width;
}

// Each pulse must be one candidate, with this fraction of its S/N, and there must be no others.
inline void check_finds(const Sky& sky, const Recording& recording, const Options& options,
                        const std::vector<Planted>& pulses, double fraction = 0.75) {
  const Plan plan(recording, options);
  const std::vector<Hit> candidates = search(recording, options).candidates;
  std::ostringstream list;
  for (const Hit& hit : candidates)
    list << "sample " << hit.sample << ", DM " << plan.dms[hit.trial] << ", width " << hit.width
         << ", S/N " << hit.snr << "\n";
  INFO(list.str());
  CHECK(candidates.size() == pulses.size());
  for (const Planted& pulse : pulses) {
    const auto is_it = [&](const Hit& hit) {
      return is_pulse(hit, plan, sky, pulse) && hit.snr >= fraction * pulse.snr;
    };
    CHECK_MESSAGE(std::ranges::any_of(candidates, is_it), "lost the pulse at sample ",
                  pulse.sample);
  }
}

inline void check_blemishes(Size size) {
  const Planted pulse{1000, size.dm, 2, 20};
  std::uint64_t seed = 0;
  for (const auto& blemishes : {common_blemishes, other_blemishes}) {
    for (const Blemish& blemish : blemishes) {
      INFO(std::string(blemish.name));
      Sky sky({size.channels}, 4096, ++seed);
      sky.plant(pulse);
      sky.change(0, sky.samples, blemish.spoil);
      check_finds(sky, sky.stored(), size.options, {pulse});
    }
  }
}

inline void check_wide_under_drift(Size size) {
  const Planted pulse{2000, size.dm, 64, 20};
  for (const double period : {2500.0, 6000.0}) {
    CAPTURE(period);
    Sky sky({size.channels}, 4096, 19);
    sky.plant(pulse);
    sky.change(0, sky.samples, [&](double v, int t, int) {
      return v + 2 * std::sin(2 * std::numbers::pi * t / period);
    });
    check_finds(sky, sky.stored(), size.options, {pulse});
  }
}

inline void check_formats(Size size) {
  const Planted pulse{1000, size.dm, 16, 25};
  Sky sky({size.channels}, 2048, 20);
  sky.plant(pulse);
  const std::tuple<int, double, double> formats[] = {
      {1, 0.5, 1},       {2, 1.5, 1},    {4, 7.5, 2},    {8, 128, 1.5},
      {16, 40000, 3000}, {32, 1e9, 300}, {32, 0, 1e-30}, {32, -1e32, 1e30}};
  for (const auto& format : formats) {
    INFO(std::get<0>(format), " bits about ", std::get<1>(format));
    const Recording recording =
        sky.stored(std::get<0>(format), std::get<1>(format), std::get<2>(format));
    check_finds(sky, recording, size.options, {pulse}, std::get<0>(format) == 1 ? 0.6 : 0.75);
  }
}

// Those at DM 0 stand for interference, which is reported as what it is.
inline void check_shapes(Size size) {
  const double dm = size.dm;
  const std::pair<std::string, std::vector<Planted>> cases[] = {
      {"wide", {{1000, dm, 256, 20}}},
      {"bright and wide", {{1000, dm, 256, 100}}},
      {"very bright and wide", {{1000, dm, 200, 2000}}},
      {"very bright and narrow", {{1000, dm, 2, 600}}},
      {"weak after strong", {{1000, dm, 2, 100}, {1010, dm, 2, 20}}},
      {"weak before strong", {{1000, dm, 2, 20}, {1010, dm, 2, 100}}},
      {"twins", {{1000, dm, 2, 100}, {1010, dm, 2, 100}}},
      {"crossing tracks", {{1000, dm / 4, 2, 60}, {990, 2 * dm, 2, 20}}},
      {"narrow on wide", {{900, dm, 200, 100}, {1000, dm, 2, 20}}},
      {"through interference", {{1000, dm, 2, 20}, {1000 + static_cast<int>(dm / 3), 0, 32, 150}}},
      {"at both ends", {{0, dm, 2, 20}, {4090 - static_cast<int>(dm), dm, 2, 20}}}};
  std::uint64_t seed = 30;
  for (const auto& entry : cases) {
    INFO(entry.first);
    Sky sky({size.channels}, 4096, ++seed);
    for (const Planted& pulse : entry.second) sky.plant(pulse);
    check_finds(sky, sky.stored(), size.options, entry.second);
  }
}

// 200 pulses of S/N 15, in 20 recordings whose longest sweep is about `sweep` samples.
inline void check_200_pulses(int most_channels, int sweep) {
  std::uint64_t drawn = 200;
  const auto between = [&](double low, double high) {
    return low + (high - low) * course::scramble(++drawn) / 0x1p32;
  };
  int found = 0, invented = 0;
  for (int round = 0; round < 20; ++round) {
    constexpr int pulses = 10, slot = 1400;
    const double top = between(600, 3000), width = top * between(0.1, 0.5);
    Band band{round % 3 == 0 ? most_channels : most_channels / 2, top, -width};
    if (round % 2 == 0) band = {band.channels, top - width, width};
    const Options options{.dm_max = 1.0 * sweep, .chunk = round % 4 == 0 ? 4096U : 8192U};
    band.sample_seconds *= Sky(band, 0, 0).sweep(options.dm_max) / sweep;

    Sky sky(band, pulses * slot + sweep, 100 + round);
    std::vector<Planted> planted;
    for (int i = 0; i < pulses; ++i) {
      const auto samples = static_cast<int>(std::lround(std::exp2(between(0, 8))));
      planted.push_back(
          {static_cast<int>(between(i, i + 0.7) * slot), between(0, options.dm_max), samples, 15});
      sky.plant(planted.back());
    }
    const Recording recording = sky.stored(8, 128, 12);
    const Plan plan(recording, options);
    const std::vector<Hit> candidates = search(recording, options).candidates;
    const auto was_found = [&](Planted pulse) {
      return std::ranges::any_of(candidates,
                                 [&](const Hit& hit) { return is_pulse(hit, plan, sky, pulse); });
    };
    const auto here = std::ranges::count_if(planted, was_found);
    found += static_cast<int>(here);
    invented += static_cast<int>(std::ssize(candidates) - here);
  }
  MESSAGE("found ", found, " of 200, and ", invented, " others");
  CHECK(found >= 196);
  CHECK(invented <= 200 - found);  // only a pulse that was put in the wrong place
}

}  // namespace testing
