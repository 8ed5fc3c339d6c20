// Reads and uploads the next spectra while the device works on the last (chapter 11).
#pragma once

#include <pitfalls/owners.cuh>

#include "levels.hpp"

class Feed {
 public:
  Feed(const Recording& recording, std::size_t most_spectra)
      : recording_(recording),
        host_(pitfalls::make_pinned<std::byte>(most_spectra * recording.spectrum_bytes())),
        device_(pitfalls::make_device<std::byte>(most_spectra * recording.spectrum_bytes())),
        spectra_{device_.get(), recording.format, 0, 0,
                 static_cast<std::int64_t>(recording.channels())} {}

  // Starts bringing in the spectra from sample `first` up to `end`, or those that there are.
  void fetch(std::int64_t first, std::int64_t end) {
    pitfalls::check(cudaEventSynchronize(used_.get()));  // both buffers are free again
    spectra_.first = std::max<std::int64_t>(first, 0);
    spectra_.count = std::min<std::int64_t>(end, recording_.samples) - spectra_.first;
    const std::span<std::byte> bytes(host_.get(), spectra_.count * recording_.spectrum_bytes());
    recording_.read(spectra_.first, bytes);
    pitfalls::check(cudaMemcpyAsync(device_.get(), bytes.data(), bytes.size(),
                                    cudaMemcpyHostToDevice, stream_.get()));
    pitfalls::check(cudaEventRecord(uploaded_.get(), stream_.get()));
  }

  // `use(spectra)` queues work on what was last fetched, on the caller's stream.
  template <class Use>
  void deliver(cudaStream_t stream, Use use) {
    pitfalls::check(cudaStreamWaitEvent(stream, uploaded_.get()));
    use(spectra_);
    pitfalls::check(cudaEventRecord(used_.get(), stream));
  }

 private:
  const Recording& recording_;
  pitfalls::unique_pinned<std::byte> host_;
  pitfalls::unique_device<std::byte> device_;
  Spectra spectra_;
  pitfalls::unique_stream stream_ = pitfalls::make_stream();
  pitfalls::unique_event uploaded_ = pitfalls::make_event(cudaEventDisableTiming);
  pitfalls::unique_event used_ = pitfalls::make_event(cudaEventDisableTiming);
};
