// How a block goes through its share of the rows, one tile at a step.
#pragma once

#include <pitfalls/detail/row_shares.cuh>
#include <pitfalls/detail/row_tile.cuh>

namespace pitfalls::detail {

template <class T, class Offset, class Op>
struct Reduction {
  Line<T, Offset> line;
  const T* values;
  int skew;
  T identity;
  Op op;
  T* results;
};

// A step takes up to this many rows for each thread, whose ends must wait in its registers.
template <class T>
inline constexpr unsigned rows_each = std::clamp(Tile<T>::stretch / 2, 1U,
                                                 sizeof(T) < 4 ? 8U : 12U);
template <class T>
inline constexpr unsigned step_rows = rows_each<T>* tile_threads;

// What is left of a share, and the input of its next step on the way from memory.
template <class T, class Offset, class Op>
struct Remainder {
  using Job = Reduction<T, Offset, Op>;

  __device__ Remainder(const Job& job, Share share)
      : row(share.begin.row),
        rows(static_cast<unsigned>(share.end.row - share.begin.row)),
        values(static_cast<unsigned>(share.end.value - share.begin.value)) {
    fetch(job, share.begin.value);
  }

  __device__ bool empty() const { return rows == 0 && values == 0; }

  // Moves past a step. The next will probably hold about as many rows, unless this one ran out.
  __device__ void drop(const Job& job, unsigned rows_done, Run<T> done) {
    const bool ran_out = rows_done == room;
    room = ran_out ? step_rows<T> : min(rows_done + 3 * tile_threads, step_rows<T>);
    row += rows_done;
    rows -= rows_done;
    values -= done.stop - done.start;
    fetch(job, done.origin + done.stop);
  }

  // Neighbouring threads load neighbouring offsets. A share is short enough for their low halves.
  __device__ void fetch(const Job& job, std::int64_t value) {
    run = Tile<T>::run_of(job.values, job.skew, value, values);
    // With short rows, a step may stop early, and leave values for the next to load again.
    // Wide values have no registers to spare for a second kind of load.
    const bool read_once = rows < values / 6 && sizeof(T) <= 8;
    fetched = read_once ? Tile<T>::template fetch<true>(run) : Tile<T>::template fetch<false>(run);
    const Offset* const row_ends = job.line.offsets + row + 1;
#pragma unroll
    for (unsigned k = 0; k < rows_each<T>; ++k) {
      const bool wanted = threadIdx.x + k * tile_threads < min(rows, room);
      ends[k] = wanted ? unsigned((row_ends + threadIdx.x)[std::size_t{k} * tile_threads]) : 0;
    }
  }

  // Gives each row's end as a position in the tile. A far end needs only to be past the tile.
  __device__ void store_ends(unsigned short* positions) const {
#pragma unroll
    for (unsigned k = 0; k < rows_each<T>; ++k)
      positions[threadIdx.x + k * tile_threads] = min(ends[k] - unsigned(run.origin), 0xFFFFU);
  }

  std::int64_t row;              // the first row that is left
  unsigned rows, values;         // how many of each are left
  unsigned room = step_rows<T>;  // for rows in the next step
  Run<T> run;
  typename Tile<T>::Fetched fetched;
  unsigned ends[rows_each<T>];
};

// A result is not needed again soon, and for numbers there is a store that tells the cache so.
template <class T>
__device__ void store_result(T* place, T result) {
  if constexpr (std::is_arithmetic_v<T> && requires { __stcs(place, result); }) {
    __stcs(place, result);
  } else {
    *place = result;
  }
}

// Writes a result for each row that ends in `share`, from that row's values in the share. Returns
// the share's tail: the result for its values after the last of those rows.
template <class T, class Offset, class Op>
__device__ T reduce_share(const Reduction<T, Offset, Op>& job, Share share) {
  __shared__ Tile<T> tile;
  __shared__ unsigned short bounds[1 + step_rows<T>];  // row r is from bounds[r] to bounds[r + 1]
  Remainder<T, Offset, Op> left(job, share);
  tile.clear_ends();
  if (threadIdx.x == 0) bounds[0] = 0;

  T tail = job.identity;
  while (!left.empty()) {
    Run<T> run = left.run;
    tile.store(run, left.fetched);
    left.store_ends(bounds + 1);
    __syncthreads();

    // A step stops at the end of the tile, or of the last row that it has room for.
    const auto ends_in_tile = [&](unsigned r) {
      return r <= min(left.rows, left.room) && bounds[r] <= run.stop;
    };
    const unsigned rows = ends_in_tile(1) ? last_reached(step_rows<T>, ends_in_tile) : 0;
    if (rows == left.room) run.stop = bounds[rows];
    T* const results = job.results + left.row;
    left.drop(job, rows, run);  // The next step's input travels while this one is worked on.

    if (rows == 0 && run.stop - run.start == Tile<T>::capacity) {
      tail = tile.fold(tail, job.identity, job.op);
      continue;
    }
    tile.pad(run, job.identity);
#pragma unroll 2
    for (unsigned r = threadIdx.x; r < rows; r += tile_threads)
      tile.end_row(bounds[r], bounds[r + 1]);
    __syncthreads();

    tail = tile.scan(run, tail, job.identity, job.op);
#pragma unroll 2
    for (unsigned r = threadIdx.x; r < rows; r += tile_threads) {
      const unsigned start = bounds[r], end = bounds[r + 1];
      store_result<T>(results + r, start == end ? job.identity : tile.at(end - 1));
    }
    __syncthreads();
  }
  return tail;
}

}  // namespace pitfalls::detail
