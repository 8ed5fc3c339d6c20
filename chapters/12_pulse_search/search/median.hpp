// The median of a few values, on the host or in one thread. Unlike a mean, it ignores a pulse.
#pragma once

#include <cuda_runtime.h>

#include <cmath>

// Of value(0) to value(size - 1), without those that are infinite; or 0, if that leaves none. Of
// two middle values, it takes the lower.
//
// It counts and does not sort, so that the compiler can unroll each loop over the array and keep it
// in registers.
template <int size, class Value>
__host__ __device__ float median(Value value) {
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
    if (2 * below < count && candidate > found) found = candidate;
  }
  return count > 0 ? found : 0;
}
