// Selects with a block for each tile: a run of elements, whatever rows they belong to.
#pragma once

#include <pitfalls/detail/hit_map.cuh>
#include <pitfalls/detail/launch.cuh>
#include <pitfalls/detail/look_back.cuh>
#include <pitfalls/detail/selection.cuh>
#include <pitfalls/grid.cuh>

namespace pitfalls::detail {

__device__ inline int at_most(std::int64_t x, int most) {
  return static_cast<int>(x < most ? x : most);
}

// Where the rows lie in the `end` elements from `first` on. Positions count from `first`, and `r`
// from the tile's first row.
struct TileRows {
  std::int64_t row, column;  // of position 0 in the whole table
  int end;
  int head, width;  // the first row ends at `head`, and the others `width` apart
  int ended;        // how many rows end in the tile

  __device__ TileRows(std::int64_t first, int size, std::int64_t columns)
      : row((first < 0 ? 0 : first) / columns),
        column(first - row * columns),
        end(size),
        head(at_most(columns - column, end + 1)),
        width(at_most(columns, end + 1)),
        ended(end < head ? 0 : 1 + (end - head) / width) {}

  __device__ int start_of(int r) const { return r == 0 ? 0 : head + (r - 1) * width; }
};

// `earlier` is the number of hits that the tile's first row has in earlier tiles.
template <class T, class Test, class Index>
__device__ void write_hits(const Selection<T, Test, Index>& job, const HitMap& map,
                           const TileRows& rows, std::size_t earlier) {
  // The first row, and all the others if they are long, are taken one at a time.
  const bool long_rows = job.columns >= 1024;
  for (int r = 0; r <= (long_rows ? rows.ended : 0); ++r) {
    const int from = rows.start_of(r), to = min(rows.start_of(r + 1), rows.end);
    const std::size_t taken = r == 0 ? min(earlier, job.capacity) : 0;
    const std::int64_t first_column = r == 0 ? rows.column : -from;
    Index* const slots = job.hits + (rows.row + r) * job.capacity + taken;
    const unsigned room = at_most(std::int64_t(job.capacity - taken), rows.end);
    const unsigned before_row = map.hits_before(from);
    map.for_each_hit(from, to, [&](int i, unsigned before) {
      if (before - before_row < room) slots[before - before_row] = first_column + i;
    });
  }
  if (long_rows || rows.ended == 0) return;

  // Short rows would leave most threads idle, so here each hit works out its own row.
  map.for_each_hit(rows.head, rows.end, [&](int i, unsigned before) {
    const int r = 1 + unsigned(i - rows.head) / unsigned(rows.width);
    const int from = rows.head + (r - 1) * rows.width;
    const unsigned slot = before - map.hits_before(from);
    if (slot < job.capacity) job.hits[(rows.row + r) * job.capacity + slot] = i - from;
  });
}

// A tile has `size` elements, and the first starts `skew` before the table, on a 16-byte boundary.
// state[0] is the ticket counter.
template <class T, class Test, class Index>
__global__ void __launch_bounds__(select_threads)
    select_tiles(Selection<T, Test, Index> job, int skew, int size, Report* state) {
  __shared__ HitMap map;
  __shared__ std::size_t carried;
  map.clear();
  const std::int64_t tile = take_ticket(state), first = tile * size - skew;
  const int end = at_most(std::int64_t(job.rows * job.columns) - first, size);
  map.mark(job.values + first, tile == 0 ? skew : 0, end, job.test);
  map.count();

  const TileRows rows(first, end, job.columns);
  if (threadIdx.x < 32) {
    const Report last_row = map.hits_before(end) - map.hits_before(rows.start_of(rows.ended));
    const auto report = [&](Report word) {
      if (state && threadIdx.x == 0) report_of(state, tile).store(word, cuda::memory_order_relaxed);
    };
    const bool continues_a_row = rows.column > 0;
    report(4 * last_row + (continues_a_row && rows.ended == 0 ? in_this_tile : in_whole_row));
    const std::size_t earlier =
        continues_a_row ? look_back(state, tile, (rows.row * job.columns + skew) / size) : 0;
    if (rows.ended == 0) report(4 * (earlier + last_row) + in_whole_row);
    if (threadIdx.x == 0) carried = earlier;
  }
  map.list(end);
  __syncthreads();

  const std::size_t earlier = carried;
  for (int r = threadIdx.x; r < rows.ended; r += select_threads) {
    const unsigned here = map.hits_before(rows.start_of(r + 1)) - map.hits_before(rows.start_of(r));
    job.counts[rows.row + r] = (r == 0 ? earlier : 0) + here;
  }
  write_hits(job, map, rows, earlier);
}

// The rows must not be empty.
template <class T, class Test, class Index>
void select_by_tiles(const Selection<T, Test, Index>& job, Report* state, cudaStream_t stream) {
  // Small inputs get small tiles, so that there are blocks enough to fill the device.
  const std::size_t count = job.rows * job.columns;
  int size = smallest_select_tile;
  while (size < largest_select_tile && count / size > 1024) size *= 2;
  const int skew = skew_of(job.values);
  const unsigned tiles = blocks_for(count + skew, size);
  if (tiles == 1) state = nullptr;
  if (state)
    check(cudaMemsetAsync(state, 0, (1 + tiles) * report_spacing * sizeof(Report), stream));
  launch(select_tiles<T, Test, Index>, tiles, select_threads, stream, job, skew, size, state);
}

}  // namespace pitfalls::detail
