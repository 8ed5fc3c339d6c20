#include "synthetic.hpp"

#include <algorithm>
#include <cmath>

#include <course/random.hpp>

#include "search/plan.hpp"

Recording synthetic(std::size_t samples, std::size_t channels, double sample_seconds,
                    std::uint64_t seed, const std::vector<Pulse>& pulses) {
  std::vector<double> megahertz;
  for (std::size_t c = 0; c < channels; ++c)
    megahertz.push_back(1550 - 400.0 * static_cast<double>(c) / static_cast<double>(channels));

  const auto read = [=](std::size_t first, std::span<std::byte> out) {
    for (std::size_t i = 0; i < out.size(); ++i) {
      const unsigned bits = course::scramble((seed << 40) + first * channels + i);
      out[i] = static_cast<std::byte>(60 + (bits & 15) + (bits >> 8 & 15) + (bits >> 16 & 15) +
                                      (bits >> 24 & 15));
    }
    for (const Pulse& pulse : pulses) {
      for (std::size_t c = 0; c < channels; ++c) {
        const std::size_t start =
            pulse.sample +
            std::lround(delay_seconds(pulse.dm, megahertz[c], megahertz[0]) / sample_seconds);
        for (std::size_t t = std::max(start, first);
             t < std::min(start + pulse.width, first + out.size() / channels); ++t) {
          std::byte& value = out[(t - first) * channels + c];
          value = static_cast<std::byte>(std::min(255, static_cast<int>(value) + pulse.brightness));
        }
      }
    }
  };
  return {megahertz, sample_seconds, samples, Format(), read};
}
