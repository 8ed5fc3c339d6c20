// For the calls that take no scratch: they allocate it, and wait, as a Thrust algorithm does.
#pragma once

#include <pitfalls/owners.cuh>
#include <pitfalls/view.cuh>

#include <cstddef>

namespace pitfalls::detail {

// A device_vector or a span.
template <class T>
concept DeviceArray = requires(T& array) {
  pitfalls::view(array);
};

// `queue_work(scratch)` must use the default stream.
template <class Work>
void with_own_scratch(std::size_t bytes, Work queue_work) {
  const unique_device<std::byte> scratch = make_device<std::byte>(bytes);
  queue_work(cuda::std::span<std::byte>(scratch.get(), bytes));
  check(cudaStreamSynchronize(nullptr));
}

}  // namespace pitfalls::detail
