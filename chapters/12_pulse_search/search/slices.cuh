// The S/N of each peak in each slice of the band. slices.hpp has the arithmetic.
#pragma once

#include <pitfalls/check.cuh>
#include <pitfalls/grid.cuh>
#include <pitfalls/view.cuh>

#include "slices.hpp"
#include "table.cuh"

// A block takes a peak, and a thread a slice. `spectra` is at sample `start` of the recording.
__global__ void measure_slices(const Hit* peaks, const std::uint8_t* spectra, std::int64_t start,
                               Table<const int> delays, float* snr) {
  const Hit peak = peaks[blockIdx.x];
  const std::int64_t channels = delays.extent(1);
  snr[pitfalls::thread_index()] =
      slice_snr(threadIdx.x, peak, spectra + (peak.sample - start) * channels,
                &delays(peak.trial, 0), channels);
}

// Returns [peak][slice]. It uses the default stream, and waits.
inline std::vector<float> slice(const std::vector<Hit>& peaks, const std::uint8_t* spectra,
                                std::int64_t start, Table<const int> delays) {
  if (peaks.empty()) return {};
  const int slices = slices_of(static_cast<std::int64_t>(delays.extent(1)));
  const thrust::device_vector<Hit> on_device(peaks);
  thrust::device_vector<float> snr(peaks.size() * slices);
  measure_slices<<<peaks.size(), slices>>>(on_device.data().get(), spectra, start, delays,
                                           snr.data().get());
  pitfalls::check(cudaGetLastError());
  return pitfalls::to_host(snr);
}
