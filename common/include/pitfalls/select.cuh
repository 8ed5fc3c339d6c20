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
#include <pitfalls/detail/hit_map.cuh>
#include <pitfalls/detail/launch.cuh>
#include <pitfalls/detail/look_back.cuh>
#include <pitfalls/detail/own_scratch.cuh>
#include <pitfalls/detail/scratch.cuh>
#include <pitfalls/grid.cuh>

#include <limits>
#include <type_traits>

namespace pitfalls {
namespace detail {

// A block takes `size` elements, whatever rows they belong to. state[0] is the ticket counter.
template <class T, class Test, class Index>
__global__ void __launch_bounds__(select_threads)
    select_tiles(cuda::std::span<const T> values, std::int64_t columns, int skew, int size,
                 Test test, Index* hits, std::size_t capacity, Index* counts, Report* state) {
  __shared__ HitMap map;
  __shared__ std::size_t carried;
  const std::int64_t tile = take_ticket(state), first = tile * size - skew;
  map.mark(values, first, size, test);
  map.count();

  // Positions count from `first`. The tile's first row ends at `head`, and the others `width`
  // apart.
  const auto clip = [](std::int64_t x, int most) { return static_cast<int>(x < most ? x : most); };
  const int end = clip(std::int64_t(values.size()) - first, size);
  const std::int64_t row = (first < 0 ? 0 : first) / columns, column = first - row * columns;
  const int head = clip(columns - column, size + 1), width = clip(columns, size + 1);
  const int rows_ended = end < head ? 0 : 1 + (end - head) / width;
  const auto start_of = [&](int r) { return r == 0 ? 0 : head + (r - 1) * width; };

  if (threadIdx.x < 32) {
    const Report last_row = map.hits_before(end) - map.hits_before(start_of(rows_ended));
    const auto report = [&](Report word) {
      if (state && threadIdx.x == 0) report_of(state, tile).store(word, cuda::memory_order_relaxed);
    };
    report(4 * last_row + (rows_ended > 0 || column <= 0 ? in_whole_row : in_this_tile));
    const std::size_t earlier =
        column > 0 ? look_back(state, tile, (row * columns + skew) / size) : 0;
    if (rows_ended == 0) report(4 * (earlier + last_row) + in_whole_row);
    if (threadIdx.x == 0) carried = earlier;
  }
  __syncthreads();

  const std::size_t earlier = carried;
  for (int r = threadIdx.x; r < rows_ended; r += select_threads) {
    counts[row + r] =
        (r == 0 ? earlier : 0) + (map.hits_before(start_of(r + 1)) - map.hits_before(start_of(r)));
  }

  Index* const first_row = hits + row * capacity + min(earlier, capacity);
  const unsigned room = clip(std::int64_t(capacity - min(earlier, capacity)), size);
  const auto write = [&](int i) {
    const unsigned before = map.hits_before(i);
    if (i < head) {
      if (before < room) first_row[before] = column + i;
      return;
    }
    const int r = 1 + unsigned(i - head) / unsigned(width);
    const unsigned slot = before - map.hits_before(start_of(r));
    if (slot < capacity) hits[(row + r) * capacity + slot] = i - start_of(r);
  };
  if (map.hits_before(end) > end / 4U) {  // dense: neighbouring threads write neighbouring hits
#pragma unroll 4
    for (int i = threadIdx.x; i < end; i += select_threads) {
      if (map.is_hit(i)) write(i);
    }
  } else {
    for (int word = threadIdx.x; 32 * word < end; word += select_threads) {
      for (unsigned rest = map.bits[word]; rest; rest &= rest - 1)
        write(32 * word + __ffs(static_cast<int>(rest)) - 1);
    }
  }
}

}  // namespace detail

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

  // Small inputs get small tiles, so that there are blocks enough to fill the device.
  int size = smallest_select_tile;
  while (size < largest_select_tile && values.size() / size > 1024) size *= 2;
  const int skew = skew_of(values.data());
  const unsigned tiles = blocks_for(values.size() + skew, size);
  if (tiles == 1) state = nullptr;
  if (state)
    check(cudaMemsetAsync(state, 0, (1 + tiles) * report_spacing * sizeof(Report), stream));
  launch(select_tiles<std::remove_const_t<T>, Test, Index>, tiles, select_threads, stream, values,
         columns, skew, size, test, hits.data(), hits.size() / rows, counts.data(), state);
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
