// Draws when each upload and each kernel of a Streamer really ran, from events that keep time.
#pragma once

#include <cmath>
#include <cstdio>
#include <string>

#include "two_buffers.cuh"

class Timeline {
 public:
  // An event gets its time when its stream reaches it. Call each before and after a piece of work.
  void mark_upload(cudaStream_t stream) { mark(uploads_, stream); }
  void mark_kernel(cudaStream_t stream) { mark(kernels_, stream); }

  void print(const char* title) const {
    std::printf("%s: %.1f ms\n", title, since_start(kernels_.back()));
    std::printf("upload: %s\n", drawn(uploads_).c_str());
    std::printf("kernel: %s\n", drawn(kernels_).c_str());
  }

 private:
  using Marks = std::vector<pitfalls::unique_event>;

  static void mark(Marks& marks, cudaStream_t stream) {
    marks.push_back(pitfalls::make_event());
    check(cudaEventRecord(marks.back().get(), stream));
  }

  float since_start(const pitfalls::unique_event& event) const {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, uploads_.front().get(), event.get()));
    return milliseconds;
  }

  // Each chunk is drawn as its number, with the whole run scaled to the line.
  std::string drawn(const Marks& marks) const {
    constexpr int columns = 70;
    const float scale = columns / since_start(kernels_.back());
    std::string line(columns, '.');
    for (std::size_t chunk = 0; chunk < marks.size() / 2; ++chunk) {
      const long start = std::lround(scale * since_start(marks[2 * chunk]));
      const long stop = std::lround(scale * since_start(marks[2 * chunk + 1]));
      std::fill(line.begin() + start, line.begin() + stop, static_cast<char>('0' + chunk));
    }
    return line;
  }

  Marks uploads_;
  Marks kernels_;
};
