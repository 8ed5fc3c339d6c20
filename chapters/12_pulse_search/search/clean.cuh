// Cleaning: spectra of any format become bytes, with the same mean and deviation in every channel.
// The arithmetic is in segments.hpp, levels.hpp and bytes.hpp. Most kernels here have a thread for
// each channel of each segment.
#pragma once

#include <pitfalls/grid.cuh>
#include <pitfalls/owners.cuh>
#include <pitfalls/view.cuh>

#include "bytes.hpp"

__global__ void find_blanks(Spectra spectra, std::uint8_t* blank) {
  const std::int64_t t = pitfalls::thread_index();
  if (t < spectra.count) blank[t] = is_blank(spectra, t);
}

__global__ void measure_segments(Spectra spectra, const std::uint8_t* blank, Segment* segments) {
  const std::int64_t i = pitfalls::thread_index();
  const std::int64_t segment = i / spectra.channels, channel = i % spectra.channels;
  if (segment < spectra.segments()) segments[i] = measure_segment(spectra, blank, segment, channel);
}

__global__ void fit_levels(Spectra spectra, const Segment* segments, Level* levels) {
  const std::int64_t i = pitfalls::thread_index();
  const std::int64_t segment = i / spectra.channels, channel = i % spectra.channels;
  if (segment >= spectra.segments()) return;
  levels[i] = fit_level({segments + channel, spectra.segments(), spectra.channels}, segment);
}

// Cleans the segments from `first` up to `end`.
__global__ void clean_segments(Spectra spectra, const std::uint8_t* blank, const Segment* segments,
                               const Level* levels, std::int64_t first, std::int64_t end,
                               std::uint8_t* out, unsigned long long* flagged) {
  const std::int64_t i = first * spectra.channels + pitfalls::thread_index();
  const std::int64_t segment = i / spectra.channels, channel = i % spectra.channels;
  if (segment >= end) return;
  const Column<Level> column{levels + channel, spectra.segments(), spectra.channels};
  std::uint8_t* const to = out + (segment - first) * segment_length * spectra.channels;
  const unsigned long long count =
      clean_segment(spectra, blank, column, segments[i], segment, channel, to);
  if (count > 0) atomicAdd(flagged, count);
}

class Cleaner {
 public:
  // With this many spectra on each side, a sample comes out the same in whichever chunk it lies.
  static constexpr std::int64_t margin = (neighbours + 2) * segment_length;

  Cleaner(std::size_t most_spectra, std::size_t channels)
      : blank_(pitfalls::make_device<std::uint8_t>(most_spectra)),
        segments_(pitfalls::make_device<Segment>((most_spectra / segment_length + 1) * channels)),
        levels_(pitfalls::make_device<Level>((most_spectra / segment_length + 1) * channels)) {}

  // Cleans the recording from sample `first` up to `end`. Each begins a segment, or ends the
  // recording.
  void operator()(Spectra spectra, std::int64_t first, std::int64_t end, std::uint8_t* out,
                  cudaStream_t stream) {
    using pitfalls::blocks_for;
    const unsigned blocks = blocks_for(spectra.segments() * spectra.channels, 128);
    const std::int64_t first_segment = (first - spectra.first) / segment_length;
    const std::int64_t end_segment = blocks_for(end - spectra.first, segment_length);
    find_blanks<<<blocks_for(spectra.count, 128), 128, 0, stream>>>(spectra, blank_.get());
    measure_segments<<<blocks, 128, 0, stream>>>(spectra, blank_.get(), segments_.get());
    fit_levels<<<blocks, 128, 0, stream>>>(spectra, segments_.get(), levels_.get());
    clean_segments<<<blocks, 128, 0, stream>>>(spectra, blank_.get(), segments_.get(),
                                               levels_.get(), first_segment, end_segment, out,
                                               flagged_.data().get());
    pitfalls::check(cudaGetLastError());
  }

  // How many samples have counted as no data. Wait for the stream first.
  std::size_t flagged() const { return pitfalls::to_host(flagged_)[0]; }

 private:
  pitfalls::unique_device<std::uint8_t> blank_;
  pitfalls::unique_device<Segment> segments_;
  pitfalls::unique_device<Level> levels_;
  thrust::device_vector<unsigned long long> flagged_ = thrust::device_vector<unsigned long long>(1);
};
