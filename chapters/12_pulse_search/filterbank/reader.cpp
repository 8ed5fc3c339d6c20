#include "reader.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <future>
#include <thread>

#include "header.hpp"

namespace filterbank {
namespace {

void read_bytes(const std::filesystem::path& path, std::size_t offset, std::span<std::byte> out) {
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(offset));
  if (!file.read(reinterpret_cast<char*>(out.data()), std::ssize(out)))
    throw std::runtime_error("could not read from byte " + std::to_string(offset) + " on");
}

// One core copies from the system's cache more slowly than a GPU searches, so share a large read.
void read_in_parallel(const std::filesystem::path& path, std::size_t offset,
                      std::span<std::byte> out) {
  constexpr std::size_t least_share = 2 << 20;
  const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
  const std::size_t share = std::max(least_share, out.size() / cores + 1);
  std::vector<std::future<void>> others;
  for (; out.size() > share; offset += share) {
    others.push_back(std::async(std::launch::async, read_bytes, path, offset, out.first(share)));
    out = out.subspan(share);
  }
  read_bytes(path, offset, out);
  for (std::future<void>& other : others) other.get();
}

// Some programs write `signed` as 1 for signed samples, where SIGPROC means unsigned by it. Noise
// tells them apart: read the wrong way, it leaps across the whole range from sample to sample.
// Blank spectra tell nothing, so this reads on until it has seen enough change.
bool looks_signed(const Recording& recording) {
  constexpr std::size_t at_a_time = 256, enough = 1 << 16;
  const Format as_signed{recording.format.bits, true}, as_unsigned{recording.format.bits, false};
  const std::size_t channels = recording.channels();
  double rougher_unsigned = 0;
  std::size_t changes = 0;
  for (std::size_t first = 0; first < recording.samples && changes < enough; first += at_a_time) {
    const std::size_t count = std::min(at_a_time, recording.samples - first);
    const std::vector<std::byte> stored = recording.stored(first, count);
    for (std::size_t i = channels; i < count * channels; ++i) {
      const auto step = [&](Format format) {
        return std::abs(format.sample(stored.data(), i) -
                        format.sample(stored.data(), i - channels));
      };
      // A leap to or from a blank of zeros is no leap of the noise.
      const bool blank = as_unsigned.sample(stored.data(), i) == 0 ||
                         as_unsigned.sample(stored.data(), i - channels) == 0;
      if (blank || step(as_signed) == 0) continue;
      rougher_unsigned += step(as_unsigned) - step(as_signed);
      ++changes;
    }
  }
  return rougher_unsigned > 0;
}

}  // namespace

Recording open(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) throw std::runtime_error("no such file");
  if (!std::filesystem::is_regular_file(path)) throw std::runtime_error("not a regular file");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(std::strerror(errno));
  const Header header = read_header(file);

  const std::size_t data = file.tellg(), row = header.spectrum_bytes();
  const auto read = [=](std::size_t first, std::span<std::byte> out) {
    read_in_parallel(path, data + first * row, out);
  };
  Recording recording{header.megahertz,
                      header.sample_seconds,
                      (std::filesystem::file_size(path) - data) / row,
                      {header.bits, header.is_signed},
                      read};
  if (header.sign_unclear && (header.bits == 8 || header.bits == 16))
    recording.format.is_signed = looks_signed(recording);
  return recording;
}

}  // namespace filterbank
