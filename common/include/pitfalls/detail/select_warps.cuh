// Selects with a warp for each row. No block needs anything from another, so there is nothing to
// clear or to wait for: that makes it the quicker way for a small table of short rows.
#pragma once

#include <pitfalls/detail/launch.cuh>
#include <pitfalls/detail/selection.cuh>
#include <pitfalls/detail/warp.cuh>
#include <pitfalls/grid.cuh>

namespace pitfalls::detail {

inline bool suits_warps(std::size_t rows, std::size_t columns) {
  return columns <= 1024 && rows <= 1 << 16 && rows * columns <= 1 << 22;
}

template <class T, class Test, class Index>
__global__ void select_warps(Selection<T, Test, Index> job) {
  const std::size_t r = thread_index() / 32;
  if (r >= job.rows) return;  // whole warps leave together
  const T* const row = job.values + r * job.columns;
  const int columns = static_cast<int>(job.columns);

  constexpr int in_flight = 4;  // loads that a thread starts before it uses the first
  unsigned count = 0;
  for (int first = 0; first < columns; first += 32 * in_flight) {
    bool hit[in_flight];
#pragma unroll
    for (int p = 0; p < in_flight; ++p) {
      const int column = first + 32 * p + lane_id();
      hit[p] = column < columns && job.test(row[column]);
    }
#pragma unroll
    for (int p = 0; p < in_flight; ++p) {
      if (first + 32 * p >= columns) break;
      const unsigned found = __ballot_sync(all_lanes, hit[p]);
      const unsigned slot = count + __popc(found & ((1U << lane_id()) - 1));
      if (hit[p] && slot < job.capacity)
        job.hits[r * job.capacity + slot] = first + 32 * p + lane_id();
      count += __popc(found);
    }
  }
  if (lane_id() == 0) job.counts[r] = count;
}

template <class T, class Test, class Index>
void select_by_warps(const Selection<T, Test, Index>& job, cudaStream_t stream) {
  constexpr int warps = 8;
  launch(select_warps<T, Test, Index>, blocks_for(job.rows, warps), 32 * warps, stream, job);
}

}  // namespace pitfalls::detail
