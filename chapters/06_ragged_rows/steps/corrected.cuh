// Values and offsets, and the ways to sum the rows that share out the values evenly.
//
//   values {1, 2, 3, 4, 5}, offsets {0, 2, 2, 5}  ->  {3, 0, 12}
#pragma once

#include <thrust/binary_search.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scatter.h>
#include <pitfalls/ragged.cuh>

#include "by_rows.cuh"
#include "layouts.cuh"

namespace corrected {

// Each value's key is its row. An empty row has no key, so the sums must be put in their places.
inline void reduce_by_key(View rows, Sums sums) {
  const auto values = rows.values();
  const int* ends = rows.offsets().data() + 1;
  const thrust::counting_iterator<int> position(0);
  thrust::device_vector<int> keys(values.size()), present(rows.size());
  thrust::device_vector<float> totals(rows.size());
  thrust::upper_bound(thrust::device, ends, ends + rows.size(), position, position + values.size(),
                      keys.begin());
  const auto last = thrust::reduce_by_key(thrust::device, keys.begin(), keys.end(), values.data(),
                                          present.begin(), totals.begin());
  thrust::fill_n(thrust::device, sums.data(), sums.size(), 0.0F);
  thrust::scatter(thrust::device, totals.begin(), last.second, present.begin(), sums.data());
}

// [split]
inline void split_by_values(View rows, Sums sums) {
  pitfalls::reduce_rows(rows, 0.0F, cuda::std::plus<>(), sums);
}
// [split]

}  // namespace corrected
