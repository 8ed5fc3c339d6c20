// A pulse is spread over the band. A transmitter is in a few channels, and so is an echo of another
// pulse. To tell them apart, the best hits are looked at again, one slice of the band at a time.
#pragma once

#include "hit.hpp"
#include "noise.hpp"

__host__ __device__ inline int slices_of(std::int64_t channels) {
  return channels < 64 ? static_cast<int>(channels) : 64;
}

// What one slice adds to a hit's S/N. `spectra` is at the hit's start, and `delays` are its
// trial's.
__host__ __device__ inline float slice_snr(int slice, Hit hit, const std::uint8_t* spectra,
                                           const int* delays, std::int64_t channels) {
  const int slices = slices_of(channels), aside = hit.width + gap_beside(hit.width);
  int during = 0, beside = 0;
  for (std::int64_t c = channels * slice / slices; c < channels * (slice + 1) / slices; ++c) {
    for (std::int64_t t = delays[c]; t < delays[c] + hit.width; ++t) {
      during += spectra[t * channels + c];
      beside += spectra[(t - aside) * channels + c] + spectra[(t + aside) * channels + c];
    }
  }
  return static_cast<float>(2 * during - beside) / (2 * hit.noise);
}
