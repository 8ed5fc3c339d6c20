// The same pipeline, with the course's mistakes in it. Neither is reported by CUDA.
#pragma once

#include "search/stages.cuh"

namespace naive {

// A cudaMemcpy onto itself (chapter 10), with a count of spectra where bytes were meant (2). The
// part that is not moved keeps the last chunk's spectra, so its pulses are found a second time.
struct CarelessOverlap : corrected::Stages {
  // [overlap]
  static void keep_overlap(cuda::std::span<std::uint8_t> window, std::size_t done,
                           std::size_t channels, cuda::std::span<std::byte>, cudaStream_t stream) {
    const std::size_t spectra = window.size() / channels - done;
    pitfalls::check(cudaMemcpyAsync(window.data(), window.data() + done * channels, spectra,
                                    cudaMemcpyDeviceToDevice, stream));
  }
  // [overlap]
};

// No trial ever has more than 5 hits, until some interference comes along (chapter 9).
struct TrustedMaximum : corrected::Stages {
  static void find_hits(HitFinder& finder, Table<const float> scores, cudaStream_t stream) {
    finder.select(scores, stream);
  }
};

}  // namespace naive
