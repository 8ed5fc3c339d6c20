/// @file
/// For each row of a matrix, the columns whose value passes a test. Chapter 9 explains it.
///
/// @code
/// thrust::device_vector<unsigned> hits(rows * capacity), counts(rows);
/// const auto is_loud = [] __device__(float x) { return x > 7; };
/// pitfalls::select_rows(samples, is_loud, hits, counts);
/// // Row r has counts[r] hits. The first min(counts[r], capacity) start at hits[r * capacity].
///
/// // Or, to neither allocate nor wait:
/// thrust::device_vector<std::byte> scratch(pitfalls::select_scratch_bytes(samples.size()));
/// pitfalls::select_rows(pitfalls::view(samples), is_loud, pitfalls::view(hits),
///                       pitfalls::view(counts), pitfalls::view(scratch), stream);
/// @endcode
#pragma once

#include <pitfalls/check.cuh>
#include <pitfalls/detail/own_scratch.cuh>
#include <pitfalls/detail/scratch.cuh>
#include <pitfalls/detail/select_tiles.cuh>
#include <pitfalls/detail/select_warps.cuh>

#include <limits>
#include <type_traits>

namespace pitfalls {

/// Bytes of device scratch for selecting from up to `count` values in all.
inline std::size_t select_scratch_bytes(std::size_t count) {
  return (3 + count / detail::smallest_select_tile) * detail::report_spacing *
         sizeof(detail::Report);
}

/// Queues, on `stream`, a search of each row of `values` for the elements that pass `test`.
///
/// There are `counts.size()` rows, each with room for `capacity = hits.size() / counts.size()`
/// hits. `counts[r]` becomes the true number of hits in row r, even when that is more than
/// `capacity`. The columns of its first `capacity` hits are written in order from `hits[r *
/// capacity]`, and the remaining slots are left alone. `test` is called once for each element.
///
/// It neither waits nor allocates. `scratch` needs no clearing, and is in use until the search
/// ends.
/// @throws std::invalid_argument if `values` or `hits` is not whole rows, `Index` cannot hold a
/// row's length, any two of the spans overlap, or `scratch` is too small or not 8-byte aligned.
template <class T, class Test, class Index>
void select_rows(cuda::std::span<T> values, Test test, cuda::std::span<Index> hits,
                 cuda::std::span<Index> counts, cuda::std::span<std::byte> scratch,
                 cudaStream_t stream = nullptr) {
  using namespace detail;
  static_assert(std::is_integral_v<Index>, "hits and counts are integers");
  const char* name = "select_rows";
  const std::size_t rows = counts.size();
  if (rows == 0) return require(values.empty(), name, "there are values but no rows");
  require(values.size() % rows == 0, name, "values.size() is not a multiple of counts.size()");
  require(hits.size() % rows == 0, name, "hits.size() is not a multiple of counts.size()");
  const std::size_t columns = values.size() / rows;
  require(columns <= std::size_t{std::numeric_limits<Index>::max()}, name,
          "a row is too long for the index type");
  require(!overlap(values, hits) && !overlap(values, counts) && !overlap(hits, counts), name,
          "the spans overlap");
  auto* state =
      borrow<Report>(scratch, select_scratch_bytes(values.size()), name, values, hits, counts);
  if (columns == 0) return check(cudaMemsetAsync(counts.data(), 0, counts.size_bytes(), stream));

  const Selection<std::remove_const_t<T>, Test, Index> job{
      values.data(), rows, columns, test, hits.data(), hits.size() / rows, counts.data()};
  if (suits_warps(rows, columns)) {
    select_by_warps(job, stream);
  } else {
    select_by_tiles(job, state, stream);
  }
}

/// The same for `device_vector`s or spans, with scratch of its own. **Waits for the default
/// stream.**
template <detail::DeviceArray Values, class Test, detail::DeviceArray Hits,
          detail::DeviceArray Counts>
void select_rows(const Values& values, Test test, Hits&& hits, Counts&& counts) {
  detail::with_own_scratch(select_scratch_bytes(values.size()),
                           [&](cuda::std::span<std::byte> scratch) {
                             select_rows(pitfalls::view(values), test, pitfalls::view(hits),
                                         pitfalls::view(counts), scratch);
                           });
}

}  // namespace pitfalls
