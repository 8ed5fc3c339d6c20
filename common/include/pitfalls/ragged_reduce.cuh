/// @file
/// One result for each ragged row, with the work shared evenly whatever their shape. Chapter 6
/// explains it.
///
/// @code
/// thrust::device_vector<float> sums(rows.size());
/// pitfalls::reduce_rows(rows, 0.0F, cuda::std::plus<>(), sums);  // 0 is the identity of +
///
/// // Or, to neither allocate nor wait:
/// thrust::device_vector<std::byte> scratch(pitfalls::reduce_scratch_bytes(rows.view()));
/// pitfalls::reduce_rows(rows.view(), 0.0F, cuda::std::plus<>(), pitfalls::view(sums),
///                       pitfalls::view(scratch), stream);
/// @endcode
#pragma once

#include <pitfalls/detail/identity.cuh>
#include <pitfalls/detail/launch.cuh>
#include <pitfalls/detail/own_scratch.cuh>
#include <pitfalls/detail/row_kernels.cuh>
#include <pitfalls/detail/row_plan.cuh>
#include <pitfalls/grid.cuh>
#include <pitfalls/ragged_view.cuh>

namespace pitfalls {

/// Bytes of device scratch for reducing these rows, or any with no more values and rows.
template <class T, class Offset>
std::size_t reduce_scratch_bytes(ragged_view<T, Offset> rows) {
  if (rows.values().size_bytes() <= detail::whole_row_bytes) return 0;
  return detail::most_shares_of(rows) * sizeof(detail::Carry<std::remove_const_t<T>>);
}

/// Queues, on `stream`, `results[r] = op(op(rows[r][0], rows[r][1]), ...)` for every row.
///
/// `op` must be associative, and need not be commutative. `identity` is what leaves a value
/// unchanged under it (0 for a sum), and is the result for an empty row. The grouping depends only
/// on the offsets, the values' address modulo 16 and the model of GPU, so floating-point results
/// repeat bit for bit.
///
/// It neither waits nor allocates. `scratch` needs no clearing, and is in use until the work ends.
/// @throws std::invalid_argument if `results` is not one for each row or overlaps the rows, if
/// `scratch` is too small, misaligned, or overlaps either, or if `op` is `plus` or `multiplies` and
/// `identity` is not its identity.
template <class T, class Offset, class Op>
void reduce_rows(ragged_view<T, Offset> rows, std::remove_const_t<T> identity, Op op,
                 cuda::std::span<std::remove_const_t<T>> results,
                 cuda::std::span<std::byte> scratch, cudaStream_t stream = nullptr) {
  using namespace detail;
  using Value = std::remove_const_t<T>;
  static_assert(std::is_trivially_copyable_v<Value>, "values are passed between threads as bytes");
  static_assert(sizeof(Value) <= 256, "a tile of larger values does not fit in shared memory");
  const char* name = "reduce_rows";
  require(results.size() == rows.size(), name, "results.size() is not the number of rows");
  require(!overlap(results, rows.values()) && !overlap(results, rows.offsets()), name,
          "the results overlap the rows");
  require(may_be_identity<Op>(identity), name,
          "the identity must be 0 for a sum and 1 for a product; it is not a value to start from");
  const bool split = splits_rows(rows);
  auto* carries = borrow<Carry<Value>>(scratch, split ? reduce_scratch_bytes(rows) : 0, name,
                                       results, rows.values(), rows.offsets());
  if (results.empty()) return;

  const std::size_t share = share_places(rows);
  const unsigned shares = blocks_for(places_of(rows), share);
  const Line<Value, Offset> line{rows.offsets().data(), std::int64_t(rows.size()),
                                 std::int64_t(rows.values().size()), std::int64_t(share)};
  const Value* const values = rows.values().data();
  const Reduction<Value, Offset, Op> job{line,     values, skew_of(values),
                                         identity, op,     results.data()};
  if (!split) {
    launch(reduce_whole_rows<Value, Offset, Op>, shares, tile_threads, stream, job);
    return;
  }
  launch(reduce_shares<Value, Offset, Op>, shares, tile_threads, stream, job, carries);
  launch(add_carries<Value, Op>, blocks_for(shares, carry_threads), carry_threads, stream, carries,
         shares, identity, op, results.data());
}

/// The same into a `device_vector` or a span, with scratch of its own. **Waits for the default
/// stream.**
template <class T, class Offset, class Op, detail::DeviceArray Results>
void reduce_rows(ragged_view<T, Offset> rows, std::remove_const_t<T> identity, Op op,
                 Results&& results) {
  static_assert(
      std::is_same_v<typename std::remove_cvref_t<Results>::value_type, std::remove_const_t<T>>,
      "the results must have the type of the rows' values");
  const std::size_t bytes = detail::splits_rows(rows) ? reduce_scratch_bytes(rows) : 0;
  detail::with_own_scratch(bytes, [&](cuda::std::span<std::byte> scratch) {
    reduce_rows(rows, identity, op, pitfalls::view(results), scratch);
  });
}

}  // namespace pitfalls
