/// @file
/// One result for each ragged row, with the work shared evenly whatever their shape. Chapter 6
/// explains it.
///
/// @code
/// thrust::device_vector<float> sums(rows.size());
/// pitfalls::reduce_rows(rows, 0.0F, cuda::std::plus<>(), sums);
///
/// // Or, to neither allocate nor wait:
/// thrust::device_vector<std::byte> scratch(pitfalls::reduce_scratch_bytes(rows.view()));
/// pitfalls::reduce_rows(rows.view(), 0.0F, cuda::std::plus<>(), pitfalls::view(sums),
///                       pitfalls::view(scratch), stream);
/// @endcode
#pragma once

#include <pitfalls/detail/launch.cuh>
#include <pitfalls/detail/own_scratch.cuh>
#include <pitfalls/detail/row_shares.cuh>
#include <pitfalls/grid.cuh>
#include <pitfalls/ragged_view.cuh>

#include <algorithm>

namespace pitfalls {

/// Bytes of device scratch for reducing these rows, or any with no more values and rows.
template <class T, class Offset>
std::size_t reduce_scratch_bytes(ragged_view<T, Offset> rows) {
  using Value = std::remove_const_t<T>;
  const std::size_t shares =
      blocks_for(rows.values().size() + rows.size(), 32 * detail::lane_values<Value>);
  return std::min<std::size_t>(shares, detail::most_shares) * sizeof(detail::Carry<Value>);
}

/// Queues, on `stream`, `results[r] = op(op(rows[r][0], rows[r][1]), ...)` for every row.
///
/// `op` must be associative, and need not be commutative. `identity` is what leaves a value
/// unchanged under it (0 for a sum), and is the result for an empty row. The grouping depends only
/// on the offsets, the values' address modulo 16 and the model of GPU, so floating-point results
/// repeat bit for bit.
///
/// It neither waits nor allocates. `scratch` needs no clearing, and is in use until the work ends.
/// @throws std::invalid_argument if `results` is not one for each row or overlaps the rows, or if
/// `scratch` is too small, misaligned, or overlaps either.
template <class T, class Offset, class Op>
void reduce_rows(ragged_view<T, Offset> rows, std::remove_const_t<T> identity, Op op,
                 cuda::std::span<std::remove_const_t<T>> results,
                 cuda::std::span<std::byte> scratch, cudaStream_t stream = nullptr) {
  using namespace detail;
  using Value = std::remove_const_t<T>;
  static_assert(std::is_trivially_copyable_v<Value>, "values are passed between threads as bytes");
  static_assert(sizeof(Value) <= 256, "a step of larger values does not fit in shared memory");
  const char* name = "reduce_rows";
  require(results.size() == rows.size(), name, "results.size() is not the number of rows");
  require(!overlap(results, rows.values()) && !overlap(results, rows.offsets()), name,
          "the results overlap the rows");
  auto* carries = borrow<Carry<Value>>(scratch, reduce_scratch_bytes(rows), name, results,
                                       rows.values(), rows.offsets());
  if (results.empty()) return;

  // As many shares as the device runs at once, so that each warp searches for its start only once.
  int device = 0, processors = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));
  const auto shares = std::min<std::size_t>(processors * reduce_blocks * reduce_warps, most_shares);
  const std::size_t items = rows.values().size() + rows.size(), step = 32 * lane_values<Value>;
  const auto share = static_cast<std::int64_t>(step * blocks_for(items, step * shares));
  const Reduction<Value, Offset, Op> job{rows.values(),
                                         rows.offsets().data(),
                                         static_cast<std::int64_t>(rows.size()),
                                         share,
                                         skew_of(rows.values().data()),
                                         identity,
                                         op,
                                         results.data(),
                                         carries};
  const unsigned blocks = blocks_for(items, share * reduce_warps);
  launch(reduce_shares<Value, Offset, Op>, blocks, 32 * reduce_warps, stream, job);
  if (blocks > 1)
    launch(add_all_carries<Value, Offset, Op>, blocks, 32 * reduce_warps, stream, job);
}

/// The same into a `device_vector` or a span, with scratch of its own. **Waits for the default
/// stream.**
template <class T, class Offset, class Op, detail::DeviceArray Results>
void reduce_rows(ragged_view<T, Offset> rows, std::remove_const_t<T> identity, Op op,
                 Results&& results) {
  detail::with_own_scratch(reduce_scratch_bytes(rows), [&](cuda::std::span<std::byte> scratch) {
    reduce_rows(rows, identity, op, pitfalls::view(results), scratch);
  });
}

}  // namespace pitfalls
