// A median or a quartile of a few values. Unlike a mean, it ignores a pulse.
#pragma once

#include <cuda_runtime.h>

#include <cmath>

// The greatest of value(0) to value(size - 1) that has less than this fraction of them below it.
// Infinite values do not count, and if there are no others it is 0.
//
// It counts and does not sort, so that the compiler can unroll each loop over the array and keep it
// in registers.
template <int size, class Value>
__host__ __device__ float quantile(float fraction, Value value) {
  float values[size];
  int count = 0;
  for (int i = 0; i < size; ++i) {
    values[i] = value(i);
    count += values[i] < INFINITY;
  }
  float found = -INFINITY;
  for (int i = 0; i < size; ++i) {
    const float candidate = value(i);
    int below = 0;
    for (const float other : values) below += other < candidate;
    if (below < fraction * count && candidate > found) found = candidate;
  }
  return count > 0 ? found : 0;
}
