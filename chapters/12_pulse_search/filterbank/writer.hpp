// Writes SIGPROC filterbank files, for the tests and the benchmark.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "search/recording.hpp"

namespace filterbank {

template <class T>
std::string bytes_of(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

inline std::string text(const std::string& word) {
  return bytes_of(static_cast<int>(word.size())) + word;
}

template <class T>
std::string field(const std::string& key, T value) {
  return text(key) + bytes_of(value);
}

// `extra` comes last, so its fields override the others.
inline std::string header_for(const Recording& recording, const std::string& extra = "") {
  return text("HEADER_START") + field("nchans", static_cast<int>(recording.channels())) +
         field("nbits", recording.format.bits) + field("tsamp", recording.sample_seconds) +
         field("fch1", recording.megahertz[0]) +
         field("foff", recording.megahertz[1] - recording.megahertz[0]) + extra +
         text("HEADER_END");
}

// The whole file.
inline std::string stored(const Recording& recording) {
  std::string samples(recording.samples * recording.spectrum_bytes(), '\0');
  recording.read(0, std::as_writable_bytes(std::span(samples)));
  return header_for(recording) + samples;
}

struct TemporaryFile {
  explicit TemporaryFile(const std::string& content) {
    close(mkstemp(path.data()));
    std::ofstream(path, std::ios::binary) << content;
  }
  TemporaryFile(const TemporaryFile&) = delete;
  ~TemporaryFile() { unlink(path.c_str()); }

  std::string path = std::filesystem::temp_directory_path() / "recording-XXXXXX";
};

}  // namespace filterbank
