/// @file
/// `std::unique_ptr` for what CUDA hands out: device and pinned memory, streams and events.
///
/// @code
/// const pitfalls::unique_stream stream = pitfalls::make_stream();
/// const auto host = pitfalls::make_pinned<float>(n);
/// const auto device = pitfalls::make_device<float>(n);
/// cudaMemcpyAsync(device.get(), host.get(), n * sizeof(float), cudaMemcpyDefault, stream.get());
/// @endcode
#pragma once

#include <pitfalls/check.cuh>

#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>

namespace pitfalls {

/// A deleter that calls a CUDA function. A destructor cannot throw, so it drops a failure.
// [deleter]
template <auto release>
struct released_by {
  /// Releases `handle`.
  void operator()(auto* handle) const noexcept {
    if (release(handle) != cudaSuccess) cudaGetLastError();  // or a later launch would be blamed
  }
};

/// An array in device memory.
template <class T>
using unique_device = std::unique_ptr<T[], released_by<cudaFree>>;
// [deleter]

/// An array in page-locked host memory, which the GPU can copy from while the host goes on.
template <class T>
using unique_pinned = std::unique_ptr<T[], released_by<cudaFreeHost>>;
/// A stream.
using unique_stream = std::unique_ptr<CUstream_st, released_by<cudaStreamDestroy>>;
/// An event.
using unique_event = std::unique_ptr<CUevent_st, released_by<cudaEventDestroy>>;

namespace detail {
template <class T>
T* allocate(cudaError_t (*call)(void**, std::size_t), std::size_t count) {
  static_assert(std::is_trivially_copyable_v<T>, "no constructor or destructor is run");
  if (count > SIZE_MAX / sizeof(T)) throw std::bad_array_new_length();
  void* memory = nullptr;
  check(call(&memory, count * sizeof(T)));
  return static_cast<T*>(memory);
}
}  // namespace detail

/// `count` uninitialised elements of device memory.
template <class T>
unique_device<T> make_device(std::size_t count) {
  return unique_device<T>(detail::allocate<T>(cudaMalloc, count));
}

/// `count` uninitialised elements of pinned memory.
template <class T>
unique_pinned<T> make_pinned(std::size_t count) {
  return unique_pinned<T>(detail::allocate<T>(
      [](void** memory, std::size_t bytes) { return cudaMallocHost(memory, bytes); }, count));
}

/// A stream that does not take turns with the default stream.
inline unique_stream make_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return unique_stream(stream);
}

/// An event that records its time. One made with `cudaEventDisableTiming` is quicker to wait for.
inline unique_event make_event(unsigned flags = cudaEventDefault) {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, flags));
  return unique_event(event);
}

}  // namespace pitfalls
