// The device finds the peak and marks the levels that reach it, but the host adds up the marks.
#include <pitfalls/check.cuh>
#include <pitfalls/grid.cuh>
#include <pitfalls/view.cuh>

#include <algorithm>
#include <climits>
#include <vector>

__global__ void find_highest(cuda::std::span<int> levels, int* highest) {
  const std::size_t i = pitfalls::thread_index();
  if (i < levels.size()) atomicMax(highest, levels[i]);
}

__global__ void mark(cuda::std::span<int> levels, const int* highest) {
  const std::size_t i = pitfalls::thread_index();
  if (i < levels.size()) levels[i] = levels[i] == *highest;
}

std::pair<int, int> peak(const std::vector<int>& levels) {
  thrust::device_vector<int> device(levels), highest(1, INT_MIN);
  const unsigned blocks = pitfalls::blocks_for(device.size(), 256);
  find_highest<<<blocks, 256>>>(pitfalls::view(device), highest.data().get());
  mark<<<blocks, 256>>>(pitfalls::view(device), highest.data().get());
  pitfalls::check(cudaGetLastError());
  const std::vector<int> marks = pitfalls::to_host(device);
  return {highest[0], static_cast<int>(std::count(marks.begin(), marks.end(), 1))};
}
