// The two places where a pipeline can lose a pulse without a word, done right.
#pragma once

#include <pitfalls/shift.cuh>

#include "hits.cuh"

namespace corrected {

struct Stages {
  // Moves the spectra that the next chunk needs too to the front of the window (chapter 10).
  // [overlap]
  static void keep_overlap(cuda::std::span<std::uint8_t> window, std::size_t done,
                           std::size_t channels, cuda::std::span<std::byte> scratch,
                           cudaStream_t stream) {
    pitfalls::shift_left(window, done * channels, scratch, stream);
  }
  // [overlap]

  // The counts are true, so an overflow is seen, and says how much room would have done.
  // [overflow]
  static void find_hits(HitFinder& finder, Table<const float> scores, cudaStream_t stream) {
    const std::size_t most = finder.select(scores, stream);
    if (most <= finder.capacity()) return;
    finder.make_room(most);
    finder.select(scores, stream);
  }
  // [overflow]
};

}  // namespace corrected
