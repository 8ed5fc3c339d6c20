// Streams chunks to the device, uploading each while the one before it is computed.
//
//   copy     [ 0 ][ 1 ][ 2 ][ 3 ]
//   compute       [ 0 ][ 1 ][ 2 ][ 3 ]
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "work.cuh"

// [slot]
struct Slot {
  pitfalls::unique_pinned<unsigned> pinned;
  pitfalls::unique_device<unsigned> device;
  pitfalls::unique_event uploaded;  // reached when the chunk has gone from `pinned` to `device`
  pitfalls::unique_event computed;  // reached when the kernel has finished with `device`
};
// [slot]

class Streamer {
 public:
  using Mark = std::function<void(cudaStream_t)>;

  // One buffer makes upload and compute take turns. Two let them overlap.
  Streamer(std::size_t buffers, std::size_t chunk) : chunk_(chunk) {
    for (std::size_t i = 0; i < buffers; ++i) {
      slots_.push_back({pitfalls::make_pinned<unsigned>(chunk),
                        pitfalls::make_device<unsigned>(chunk),
                        pitfalls::make_event(cudaEventDisableTiming),
                        pitfalls::make_event(cudaEventDisableTiming)});
    }
  }

  // fill(host span, first) writes a chunk. compute(device span, first, stream) queues its work.
  // mark(stream) is called before and after each upload, for a caller that wants to time them.
  template <class Fill, class Compute>
  void run(
      std::size_t total, Fill fill, Compute compute, const Mark& mark = [](cudaStream_t) {}) {
    const cudaStream_t copier = copier_.get();
    const cudaStream_t worker = worker_.get();
    // [loop]
    for (std::size_t first = 0; first < total; first += chunk_) {
      const std::size_t count = std::min(chunk_, total - first);
      const Slot& slot = slots_[first / chunk_ % slots_.size()];

      check(cudaEventSynchronize(slot.uploaded.get()));  // 1: its pinned buffer has been read
      fill(cuda::std::span(slot.pinned.get(), count), first);

      check(cudaStreamWaitEvent(copier, slot.computed.get()));  // 2: its device buffer is free
      mark(copier);
      check(cudaMemcpyAsync(slot.device.get(), slot.pinned.get(), count * sizeof(unsigned),
                            cudaMemcpyHostToDevice, copier));
      mark(copier);
      check(cudaEventRecord(slot.uploaded.get(), copier));

      check(cudaStreamWaitEvent(worker, slot.uploaded.get()));  // 3: the chunk has arrived
      compute(cuda::std::span(slot.device.get(), count), first, worker);
      check(cudaEventRecord(slot.computed.get(), worker));
    }
    // [loop]
    check(cudaStreamSynchronize(worker));
  }

 private:
  std::size_t chunk_;
  std::vector<Slot> slots_;
  pitfalls::unique_stream copier_ = pitfalls::make_stream();
  pitfalls::unique_stream worker_ = pitfalls::make_stream();
};
