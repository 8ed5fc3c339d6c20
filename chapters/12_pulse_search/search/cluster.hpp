// Decides which of the best hits are pulses, and which are echoes or transmitters.
#pragma once

#include "hit.hpp"

// A peak is a candidate if it is more than the echo of a stronger peak. That depends only on peaks
// less than a sweep away, so old ones can be forgotten and the chunk size makes no difference.
class Clusters {
 public:
  // The plan must outlive this.
  Clusters(const Plan& plan, float threshold) : plan_(plan), threshold_(threshold) {}

  // `peaks` are all whose middles lie between the previous call's `until` and this one's, in order.
  // `slices` is [peak][slice]: see slices.hpp.
  void add(const std::vector<Hit>& peaks, std::vector<float> slices, std::int64_t until);
  // The candidates, strongest first.
  std::vector<Hit> finish();
  // How many more there would be, but that they are in only a few channels.
  std::size_t transmitters() const { return transmitters_; }

 private:
  struct Peak : Hit {
    bool broad;   // it stands out without the brightest quarter of the band
    bool narrow;  // it does not, and a few slices have most of it
  };

  Peak described(const Hit& hit, std::span<float> slices) const;
  static double echo_in(const Peak& peak, const Peak& pulse, Crossing met);
  bool is_echo(std::size_t index) const;
  std::int64_t reach() const { return plan_.sweeps.back() + 2 * widest; }

  const Plan& plan_;
  float threshold_;
  std::vector<Peak> recent_;
  std::size_t judged_ = 0;  // of recent_
  std::vector<Hit> candidates_;
  std::size_t transmitters_ = 0;
};
