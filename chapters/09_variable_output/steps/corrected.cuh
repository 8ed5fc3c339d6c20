// Output whose room is allocated by the host, and whose overflow cannot be missed.
//
//   {{1, 9, 8}, {2, 3, 4}}  ->  {{1, 2}, {}}
#pragma once

#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/scan.h>
#include <pitfalls/select.cuh>

#include "tables.cuh"

namespace corrected {

using fixed::search_row;

// [kernels]
__global__ void count(Trials trials, std::size_t* counts) {
  const std::size_t r = pitfalls::thread_index();
  if (r < trials.rows) counts[r] = search_row(trials.row(r), {});
}

__global__ void fill(Trials trials, const std::size_t* offsets, cuda::std::span<unsigned> hits) {
  const std::size_t r = pitfalls::thread_index();
  if (r >= trials.rows) return;
  search_row(trials.row(r), hits.subspan(offsets[r], offsets[r + 1] - offsets[r]));
}
// [kernels]

// Exactly as much room as there are hits, for the price of reading the input twice.
inline HitLists count_scan_fill(Trials trials) {
  // [count-scan-fill]
  thrust::device_vector<std::size_t> offsets(trials.rows + 1);
  launch(count, trials.rows, trials, offsets.data().get());
  thrust::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
  thrust::device_vector<unsigned> hits(offsets.back());
  launch(fill, trials.rows, trials, offsets.data().get(), pitfalls::view(hits));
  // [count-scan-fill]

  const std::vector<std::size_t> starts = pitfalls::to_host(offsets);
  const std::vector<unsigned> all = pitfalls::to_host(hits);
  HitLists lists;
  for (std::size_t r = 0; r < trials.rows; ++r)
    lists.emplace_back(all.begin() + starts[r], all.begin() + starts[r + 1]);
  return lists;
}

struct Loud {
  __host__ __device__ bool operator()(float sample) const { return sample > threshold; }
};

// One call for the whole table gives flat positions, in order.
inline HitLists copy_if(Trials trials) {
  const float* samples = trials.samples.data();
  const std::size_t size = trials.samples.size();
  // [copy-if]
  thrust::device_vector<std::size_t> found(
      thrust::count_if(thrust::device, samples, samples + size, Loud()));
  const thrust::counting_iterator<std::size_t> position(0);
  thrust::copy_if(thrust::device, position, position + size, samples, found.begin(), Loud());
  // [copy-if]

  HitLists lists(trials.rows);
  for (const std::size_t i : pitfalls::to_host(found))
    lists[i / trials.columns].push_back(i % trials.columns);
  return lists;
}

inline void select(Trials trials, FixedMax& out) {
  // [select]
  pitfalls::select_rows(trials.samples, Loud(), out.hits, out.counts);
  // [select]
}

}  // namespace corrected
