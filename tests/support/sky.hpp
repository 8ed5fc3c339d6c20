// Made-up recordings for the pulse search's tests. The dispersion law here is the tests' own, so
// that a mistake in the search's does not plant the pulses where the search will look.
#pragma once

#include <course/random.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "search/recording.hpp"

namespace testing {

struct Band {
  int channels;
  double first = 1465, width = -256;  // MHz
  double sample_seconds = 0.001;
};

struct Planted {
  int sample;
  double dm;
  int width;
  double snr;
};

// Samples in units of the noise's deviation, which a test may spoil before they are stored.
struct Sky {
  std::vector<double> megahertz;
  double sample_seconds;
  int samples, channels;
  std::vector<float> values;  // [instant][channel]

  // Gaussian noise.
  Sky(Band band, int length, std::uint64_t seed)
      : sample_seconds(band.sample_seconds), samples(length), channels(band.channels) {
    for (int c = 0; c < channels; ++c) megahertz.push_back(band.first + band.width * c / channels);
    values.resize(static_cast<std::size_t>(samples) * channels);
    std::uint64_t drawn = seed << 40;
    const auto uniform = [&] { return (course::scramble(drawn++) + 0.5) / 0x1p32; };
    for (float& value : values) {
      const double radius = std::sqrt(-2 * std::log(uniform()));
      value = static_cast<float>(radius * std::cos(2 * std::numbers::pi * uniform()));
    }
  }

  // A real recording of bytes about 128, with this deviation.
  Sky(const Recording& real, float deviation)
      : megahertz(real.megahertz),
        sample_seconds(real.sample_seconds),
        samples(static_cast<int>(real.samples)),
        channels(static_cast<int>(real.channels())),
        values(real.spectra(0, real.samples)) {
    for (float& value : values) value = (value - 128) / deviation;
  }

  // In samples: 4.148808 ms for each unit of DM at 1 GHz.
  double delay(double dm, int channel) const {
    const double top = std::max(megahertz.front(), megahertz.back());
    const double late = std::pow(1000 / megahertz[channel], 2) - std::pow(1000 / top, 2);
    return 4.148808e-3 * dm * late / sample_seconds;
  }
  double sweep(double dm) const { return std::max(delay(dm, 0), delay(dm, channels - 1)); }

  void plant(Planted pulse) {
    const auto height = static_cast<float>(pulse.snr / std::sqrt(channels * pulse.width));
    for (int c = 0; c < channels; ++c) {
      const int start = pulse.sample + static_cast<int>(std::lround(delay(pulse.dm, c)));
      for (int t = start; t < std::min(start + pulse.width, samples); ++t)
        values[t * channels + c] += height;
    }
  }

  // Each sample from instant `first` up to `end` becomes spoil(value, instant, channel).
  template <class Spoil>
  void change(int first, int end, const Spoil& spoil) {
    for (int t = first; t < std::min(end, samples); ++t) {
      for (int c = 0; c < channels; ++c)
        values[t * channels + c] = static_cast<float>(spoil(values[t * channels + c], t, c));
    }
  }

  // As mean + deviation × value, which is rounded and clipped unless there are 32 bits.
  Recording stored(int bits = 32, double mean = 100, double deviation = 1) const {
    std::vector<std::uint8_t> bytes(values.size() * bits / 8);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto value = static_cast<float>(mean + deviation * values[i]);
      if (bits == 32) {
        std::memcpy(&bytes[4 * i], &value, sizeof value);
        continue;
      }
      const auto whole = std::clamp(std::lround(value), 0L, (1L << bits) - 1);
      bytes[i * bits / 8] |= static_cast<std::uint8_t>(whole << i * bits % 8);
      if (bits == 16) bytes[2 * i + 1] = static_cast<std::uint8_t>(whole >> 8);
    }
    const std::size_t row = channels * bits / 8;
    const auto read = [bytes, row](std::size_t first, std::span<std::byte> out) {
      std::memcpy(out.data(), &bytes[first * row], out.size());
    };
    return {megahertz, sample_seconds, static_cast<std::size_t>(samples), {.bits = bits}, read};
  }
};

}  // namespace testing
