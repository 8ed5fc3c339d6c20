#include "cluster.hpp"

#include <cmath>
#include <limits>
#include <numeric>

namespace {

float sum(std::span<const float> values) {
  return std::accumulate(values.begin(), values.end(), 0.0F);
}

// Of this many neighbouring slices.
float brightest_part(std::span<const float> slices, std::size_t count) {
  float most = 0;
  for (std::size_t first = 0; first + count <= slices.size(); ++first)
    most = std::max(most, sum(slices.subspan(first, count)));
  return most;
}

}  // namespace

Clusters::Peak Clusters::described(const Hit& hit, std::span<float> slices) const {
  // What the S/N would be if the whole band were like its dimmer parts, or like its middling
  // slices.
  const std::size_t count = slices.size(), quarter = count / 4;
  const auto scaled = [&](float snr, std::size_t of) {
    return snr * static_cast<float>(count) / static_cast<float>(of);
  };
  const float dimmer = scaled(sum(slices) - brightest_part(slices, quarter), count - quarter);
  const bool in_one_piece = brightest_part(slices, count / 8) > 0.7F * hit.snr;
  std::ranges::sort(slices);
  const float middling =
      scaled(sum(slices.subspan(quarter, count - 2 * quarter)), count - 2 * quarter);

  const bool broad = std::min(dimmer, middling) > 0.85F * threshold_;
  const bool concentrated = count >= 8 && sum(slices.last((count + 15) / 16)) > hit.snr / 2;
  // Some bursts do fill only a tenth of the band, but that is more than two slices, and in one
  // piece.
  const bool small_burst = in_one_piece && sum(slices.last(2)) < hit.snr / 2;
  return {hit, broad, !broad && concentrated && !small_burst};
}

// The most of a broad peak's S/N that could come from this pulse.
double Clusters::echo_in(const Peak& peak, const Peak& pulse, Crossing met) {
  if (!pulse.broad || met.channels <= 0.35) return 0;

  // A real pulse is brighter in some channels, so allow for twice the echo. But an echo is smeared,
  // so little of it is sharper than the pulse; and a wide one holds no more than the pulse and its
  // tail.
  const double relative_width = static_cast<double>(peak.width) / pulse.width;
  const double allowance = relative_width <= 0.25 ? relative_width : 2;
  const double whole = 1.5 / std::sqrt(relative_width);
  return std::min(allowance * met.echo, whole) * pulse.snr;
}

bool Clusters::is_echo(std::size_t index) const {
  const Peak& peak = recent_[index];
  double its_own = peak.snr;
  return any_stronger(recent_, index, reach(), [&](const Peak& pulse) {
    const Crossing met = crossing(plan_, pulse, peak, 2 + pulse.width / 2);
    if (!peak.broad) return met.channels > 0;
    its_own -= echo_in(peak, pulse, met);
    return its_own < threshold_;
  });
}

void Clusters::add(const std::vector<Hit>& peaks, std::vector<float> slices, std::int64_t until) {
  for (std::size_t i = 0; i < peaks.size(); ++i) {
    const std::size_t count = slices.size() / peaks.size();
    recent_.push_back(described(peaks[i], std::span(slices).subspan(i * count, count)));
  }

  for (; judged_ < recent_.size() && recent_[judged_].middle() < until - reach(); ++judged_) {
    if (is_echo(judged_)) continue;
    if (recent_[judged_].narrow) {
      ++transmitters_;
    } else {
      candidates_.push_back(recent_[judged_]);
    }
  }
  judged_ -=
      std::erase_if(recent_, [&](const Peak& peak) { return peak.middle() < until - 2 * reach(); });
}

std::vector<Hit> Clusters::finish() {
  add({}, {}, std::numeric_limits<std::int64_t>::max());
  std::ranges::sort(candidates_, stronger);
  return candidates_;
}
