// A boxcar that passed the threshold, and how two of them are compared.
#pragma once

#include <algorithm>
#include <tuple>

#include "plan.hpp"

struct Hit {
  std::int64_t sample;  // at which it starts, in the top channel
  int trial, width;
  float snr;
  float noise;  // the N of that S/N

  __host__ __device__ std::int64_t middle() const { return sample + width / 2; }
};

// No two hits tie, so the order in which they were found makes no difference.
inline bool stronger(const Hit& a, const Hit& b) {
  return std::tie(b.snr, a.sample, a.trial, a.width) < std::tie(a.snr, b.sample, b.trial, b.width);
}

// A trial at the wrong DM still catches part of a pulse, where its track through the band crosses
// the pulse's own. That is an echo.
struct Crossing {
  double channels;  // the fraction in which they meet
  double echo;      // the fraction of the pulse's S/N that the hit gets there
};

// The pulse is taken to go on for `margin` samples on each side.
Crossing crossing(const Plan& plan, const Hit& pulse, const Hit& hit, int margin);

// Whether another of `hits`, which are in order of time, is within `samples` of this one, is
// stronger, and passes the test. It looks outwards, since a near neighbour usually settles it.
template <class Hits, class Test>
bool any_stronger(const Hits& hits, std::size_t index, std::int64_t samples, Test test) {
  const Hit& hit = hits[index];
  const auto outdoes = [&](const auto& other) { return stronger(other, hit) && test(other); };
  for (std::size_t away = 1;; ++away) {
    const bool before = away <= index && hit.middle() - hits[index - away].middle() <= samples;
    const bool after =
        index + away < hits.size() && hits[index + away].middle() - hit.middle() <= samples;
    if (!before && !after) return false;
    if (before && outdoes(hits[index - away])) return true;
    if (after && outdoes(hits[index + away])) return true;
  }
}

// One pulse passes the threshold in hundreds of places. These are the hits that no stronger one in
// the same stretch shares a track with, in order of time.
std::vector<Hit> strongest_nearby(const Plan& plan, std::vector<Hit> hits);
