// The median of a few values, on the host or in one thread. Unlike a mean, it ignores a pulse.
#pragma once

#include <cuda_runtime.h>

// Sorts them on the way. Of two middle values, it takes the lower.
template <class T>
__host__ __device__ T median(T* values, int count) {
  for (int sorted = 1; sorted < count; ++sorted) {
    const T next = values[sorted];
    int place = sorted;
    for (; place > 0 && values[place - 1] > next; --place) values[place] = values[place - 1];
    values[place] = next;
  }
  return values[(count - 1) / 2];
}
