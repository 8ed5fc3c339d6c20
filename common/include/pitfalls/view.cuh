/// @file
/// From a `thrust::device_vector` to what a kernel takes, and to what the host reads.
///
/// @code
/// thrust::device_vector<float> values(host_values);
/// scale<<<blocks, threads>>>(pitfalls::view(values));
/// host_values = pitfalls::to_host(values);
/// @endcode
#pragma once

#include <thrust/copy.h>
#include <thrust/device_vector.h>

#include <cuda/std/span>
#include <vector>

namespace pitfalls {

/// The vector's elements, for a kernel. Valid until the vector is resized or destroyed.
template <class T>
cuda::std::span<T> view(thrust::device_vector<T>& vector) {
  return {thrust::raw_pointer_cast(vector.data()), vector.size()};
}

/// The vector's elements, read-only.
template <class T>
cuda::std::span<const T> view(const thrust::device_vector<T>& vector) {
  return {thrust::raw_pointer_cast(vector.data()), vector.size()};
}

/// A span is its own view, so that a template can take either.
template <class T>
cuda::std::span<T> view(cuda::std::span<T> span) {
  return span;
}

/// A view of a temporary would dangle, so it does not compile.
template <class T>
void view(const thrust::device_vector<T>&&) = delete;

/// A copy of the vector on the host. Waits for the default stream.
template <class T>
std::vector<T> to_host(const thrust::device_vector<T>& vector) {
  std::vector<T> copy(vector.size());
  thrust::copy(vector.begin(), vector.end(), copy.begin());
  return copy;
}

}  // namespace pitfalls
