// Reads and uploads the next spectra while the device works on the last (chapter 11).
#pragma once

#include <pitfalls/owners.cuh>

#include "segments.hpp"

class Feed {
 public:
  Feed(const Recording& recording, std::size_t most_spectra)
      : recording_(recording),
        piece_(std::min(most_spectra, (32 << 20) / recording.spectrum_bytes())),
        device_(pitfalls::make_device<std::byte>(most_spectra * recording.spectrum_bytes())),
        spectra_{device_.get(), recording.format, 0, 0,
                 static_cast<std::int64_t>(recording.channels())} {
    for (Buffer& buffer : buffers_)
      buffer.host = pitfalls::make_pinned<std::byte>(piece_ * recording.spectrum_bytes());
  }

  // Starts bringing in the spectra from sample `first` up to `end`, or those that there are. One
  // piece of them is uploaded while the next is read.
  void fetch(std::int64_t first, std::int64_t end) {
    spectra_.first = std::max<std::int64_t>(first, 0);
    spectra_.count = std::min<std::int64_t>(end, recording_.samples) - spectra_.first;
    pitfalls::check(cudaStreamWaitEvent(stream_.get(), used_.get()));
    const std::size_t count = spectra_.count, row = recording_.spectrum_bytes();
    for (std::size_t done = 0; done < count; done += piece_) {
      std::swap(buffers_[0], buffers_[1]);
      const Buffer& buffer = buffers_[0];
      const std::span<std::byte> bytes(buffer.host.get(), std::min(piece_, count - done) * row);
      pitfalls::check(cudaEventSynchronize(buffer.uploaded.get()));  // it is free again
      recording_.read(spectra_.first + done, bytes);
      pitfalls::check(cudaMemcpyAsync(device_.get() + done * row, bytes.data(), bytes.size(),
                                      cudaMemcpyHostToDevice, stream_.get()));
      pitfalls::check(cudaEventRecord(buffer.uploaded.get(), stream_.get()));
    }
  }

  // `use(spectra)` queues work on what was last fetched, on the caller's stream.
  template <class Use>
  void deliver(cudaStream_t stream, Use use) {
    pitfalls::check(cudaStreamWaitEvent(stream, buffers_[0].uploaded.get()));
    use(spectra_);
    pitfalls::check(cudaEventRecord(used_.get(), stream));
  }

 private:
  struct Buffer {
    pitfalls::unique_pinned<std::byte> host;
    pitfalls::unique_event uploaded = pitfalls::make_event(cudaEventDisableTiming);
  };

  const Recording& recording_;
  std::size_t piece_;  // in spectra
  Buffer buffers_[2];  // the first is the latest
  pitfalls::unique_device<std::byte> device_;
  Spectra spectra_;
  pitfalls::unique_stream stream_ = pitfalls::make_stream();
  pitfalls::unique_event used_ = pitfalls::make_event(cudaEventDisableTiming);
};
