#include "hit.hpp"

#include <cmath>

Crossing crossing(const Plan& plan, const Hit& pulse, const Hit& hit, int margin) {
  const auto at_top = static_cast<int>(hit.sample - pulse.sample);
  const int at_bottom = at_top + plan.sweeps[hit.trial] - plan.sweeps[pulse.trial];
  const int first = -margin, end = pulse.width + margin;
  const bool always_later = std::min(at_top, at_bottom) > end;
  const bool always_earlier = std::max(at_top, at_bottom) + hit.width < first;
  if (always_later || always_earlier) return {};

  const int* hit_delays = plan.delays_of(hit.trial);
  const int* pulse_delays = plan.delays_of(pulse.trial);
  int met = 0, shared = 0;
  for (std::size_t c = 0; c < plan.channels; ++c) {
    const int start = at_top + hit_delays[c] - pulse_delays[c];
    const int samples = std::max(0, std::min(start + hit.width, end) - std::max(start, first));
    met += samples > 0;
    shared += samples;
  }
  const auto channels = static_cast<double>(plan.channels);
  return {met / channels, shared / (channels * std::sqrt(pulse.width * hit.width))};
}

std::vector<Hit> strongest_nearby(const Plan& plan, std::vector<Hit> hits) {
  std::ranges::sort(hits, {},
                    [](const Hit& hit) { return std::tuple(hit.middle(), hit.trial, hit.width); });
  std::vector<Hit> kept;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const Hit& hit = hits[i];
    const auto shares_track = [&](const Hit& other) {
      return other.middle() / stretch == hit.middle() / stretch &&
             crossing(plan, other, hit, 0).echo > 0.45;
    };
    if (!any_stronger(hits, i, 4 * hit.width, shares_track)) kept.push_back(hit);
  }
  return kept;
}
