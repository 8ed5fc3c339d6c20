// The header of a SIGPROC filterbank file: keywords and their values, little-endian.
#pragma once

#include <cstddef>
#include <istream>
#include <vector>

namespace filterbank {

inline constexpr int most_channels = 65536;

struct Header {
  int bits = 0;
  bool is_signed = false;
  bool sign_unclear = false;  // `signed` is positive, which programs disagree about
  double sample_seconds = 0;
  std::vector<double> megahertz;  // of each channel

  std::size_t spectrum_bytes() const { return megahertz.size() * bits / 8; }
};

// Leaves `file` at the first sample. Throws std::runtime_error, naming the cause, if the header is
// damaged or absurd, or describes what the search cannot use.
Header read_header(std::istream& file);

}  // namespace filterbank
