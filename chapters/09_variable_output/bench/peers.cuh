// Two other ways to get just what select_rows gives, as no library call does.
#pragma once

#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <pitfalls/grid.cuh>

#include <algorithm>

namespace peers {

template <class Index>
struct Slots {
  std::size_t rows, columns, capacity;
  Index* hits;
  Index* counts;
};

template <class Index>
__global__ void find_starts(const Index* list, const Index* length, Index* starts,
                            Slots<Index> out) {
  const std::size_t r = pitfalls::thread_index();
  if (r > out.rows) return;
  const auto first_position = static_cast<Index>(r * out.columns);
  starts[r] = thrust::lower_bound(thrust::seq, list, list + *length, first_position) - list;
}

template <class Index>
__global__ void deal_out(const Index* list, const Index* starts, Slots<Index> out) {
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x, length = starts[out.rows];
  for (std::size_t r = pitfalls::thread_index(); r < out.rows; r += threads)
    out.counts[r] = starts[r + 1] - starts[r];
  for (std::size_t i = pitfalls::thread_index(); i < length; i += threads) {
    const Index position = list[i], r = position / static_cast<Index>(out.columns);
    const std::size_t slot = i - starts[r];
    if (slot < out.capacity) out.hits[r * out.capacity + slot] = position - r * out.columns;
  }
}

// From a sorted list of `*length` positions in the whole table. `starts` has room for rows + 1.
template <class Index>
void into_rows(const Index* list, const Index* length, Index* starts, Slots<Index> out) {
  find_starts<<<pitfalls::blocks_for(out.rows + 1, 256), 256>>>(list, length, starts, out);
  const unsigned blocks = std::min(pitfalls::blocks_for(out.rows * out.columns, 1024), 4096U);
  deal_out<<<blocks, 256>>>(list, starts, out);
}

template <class T, class Test, class Index>
__global__ void search_by_warps(const T* values, Test test, Slots<Index> out) {
  const std::size_t r = pitfalls::thread_index() / 32;
  const unsigned lane = threadIdx.x % 32;
  if (r >= out.rows) return;
  std::size_t count = 0;
  for (std::size_t first = 0; first < out.columns; first += 32) {
    const std::size_t column = first + lane;
    const bool hit = column < out.columns && test(values[r * out.columns + column]);
    const unsigned found = __ballot_sync(0xFFFFFFFF, hit);
    const std::size_t slot = count + __popc(found & ((1U << lane) - 1));
    if (hit && slot < out.capacity) out.hits[r * out.capacity + slot] = column;
    count += __popc(found);
  }
  if (lane == 0) out.counts[r] = count;
}

template <class T, class Test, class Index>
void by_warps(const T* values, Test test, Slots<Index> out) {
  search_by_warps<<<pitfalls::blocks_for(out.rows, 8), 256>>>(values, test, out);
}

}  // namespace peers
