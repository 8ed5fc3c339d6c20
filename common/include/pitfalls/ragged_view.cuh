/// @file
/// Rows of different lengths, as a kernel sees them.
///
/// @code
/// __global__ void lengths(pitfalls::ragged_view<float> rows, std::size_t* out) {
///   const std::size_t r = pitfalls::thread_index();
///   if (r < rows.size()) out[r] = rows[r].size();
/// }
/// auto rows = pitfalls::checked_view(pitfalls::view(values), pitfalls::view(offsets));
/// @endcode
#pragma once

#include <thrust/execution_policy.h>
#include <thrust/sort.h>
#include <pitfalls/check.cuh>
#include <pitfalls/detail/scratch.cuh>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace pitfalls {

/// The type of trusted_offsets.
struct trusted_offsets_t {};
/// The tag by which a caller vouches for offsets that need no checking.
inline constexpr trusted_offsets_t trusted_offsets;

/// Row r is `values[offsets[r]]` up to `values[offsets[r + 1]]`. It owns nothing: pass it by value.
template <class T, class Offset = std::int64_t>
class ragged_view {
  static_assert(std::is_integral_v<Offset> && sizeof(Offset) >= 4,
                "offsets are 32- or 64-bit integers");

 public:
  /// For offsets known to be valid. Otherwise use checked_view().
  ragged_view(trusted_offsets_t, cuda::std::span<T> values, cuda::std::span<const Offset> offsets)
      : values_(values), offsets_(offsets) {}

  /// A view that can write converts to one that only reads.
  template <class U>
  requires std::is_same_v<const U, T> ragged_view(const ragged_view<U, Offset>& other)
      : values_(other.values()), offsets_(other.offsets()) {}

  /// The number of rows.
  __host__ __device__ std::size_t size() const { return offsets_.size() - 1; }
  /// Every row's values, end to end, in device memory.
  __host__ __device__ cuda::std::span<T> values() const { return values_; }
  /// Where each row starts, and then the total, in device memory.
  __host__ __device__ cuda::std::span<const Offset> offsets() const { return offsets_; }
  /// One row. For device code only, as it reads the offsets.
  __device__ cuda::std::span<T> operator[](std::size_t row) const {
    return values_.subspan(offsets_[row], offsets_[row + 1] - offsets_[row]);
  }

 private:
  cuda::std::span<T> values_;
  cuda::std::span<const Offset> offsets_;
};

/// A view of values and offsets in device memory. **Waits for `stream`**, to check the offsets.
/// @throws std::invalid_argument unless they start at 0, never fall, and end at `values.size()`.
template <class T, class Offset>
ragged_view<T, std::remove_const_t<Offset>> checked_view(cuda::std::span<T> values,
                                                         cuda::std::span<Offset> offsets,
                                                         cudaStream_t stream = nullptr) {
  const char* name = "ragged offsets";
  detail::require(!offsets.empty(), name, "there must be one more offset than there are rows");
  const auto fetch = [&](std::size_t i) {
    std::remove_const_t<Offset> offset{};
    check(cudaMemcpyAsync(&offset, offsets.data() + i, sizeof offset, cudaMemcpyDefault, stream));
    check(cudaStreamSynchronize(stream));
    return offset;
  };
  detail::require(fetch(0) == 0, name, "the first is not 0");
  detail::require(std::cmp_equal(fetch(offsets.size() - 1), values.size()), name,
                  "the last is not the number of values");
  cudaGetLastError();  // Thrust would throw an old error as its own.
  detail::require(thrust::is_sorted(thrust::cuda::par.on(stream), offsets.data(),
                                    offsets.data() + offsets.size()),
                  name, "one is less than the one before");
  return {trusted_offsets, values, offsets};
}

}  // namespace pitfalls
