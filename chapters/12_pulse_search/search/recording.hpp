// A recording as the search sees it: a spectrum for each instant, from a file or made up.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

// How samples are stored: as floats of 32 bits, or as whole numbers of 1, 2, 4, 8 or 16.
struct Format {
  int bits = 8;
  bool is_signed = false;

  // Sample `i` of those stored. Signed whole numbers are raised to start at 0.
  __host__ __device__ float sample(const std::byte* stored, std::size_t i) const {
    if (bits == 32) return reinterpret_cast<const float*>(stored)[i];
    const unsigned sign = is_signed ? 1U << (bits - 1) : 0;
    if (bits == 16)
      return static_cast<float>(reinterpret_cast<const std::uint16_t*>(stored)[i] ^ sign);
    const unsigned from_low_bits = static_cast<unsigned>(stored[i * bits / 8]) >> i * bits % 8;
    return static_cast<float>((from_low_bits & ((1U << bits) - 1)) ^ sign);
  }
};

struct Recording {
  std::vector<double> megahertz;  // of each channel
  double sample_seconds = 0;
  std::size_t samples = 0;  // in each channel
  Format format;

  // Fills `out` with whole spectra from sample `first` on, channel fastest, as they are stored.
  std::function<void(std::size_t first, std::span<std::byte> out)> read;

  std::size_t channels() const { return megahertz.size(); }
  std::size_t spectrum_bytes() const { return channels() * format.bits / 8; }

  std::vector<std::byte> stored(std::size_t first, std::size_t count) const {
    std::vector<std::byte> bytes(count * spectrum_bytes());
    read(first, bytes);
    return bytes;
  }

  // The same as floats, whatever their format.
  std::vector<float> spectra(std::size_t first, std::size_t count) const {
    const std::vector<std::byte> bytes = stored(first, count);
    std::vector<float> values(count * channels());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = format.sample(bytes.data(), i);
    return values;
  }
};
