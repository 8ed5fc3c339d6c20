// The device finds the peak, but the host counts the levels that reach it.
#include <pitfalls/check.cuh>
#include <pitfalls/grid.cuh>
#include <pitfalls/owners.cuh>

#include <algorithm>
#include <climits>
#include <utility>
#include <vector>

using pitfalls::check;

struct Peak {
  int level = INT_MIN;
  int count = 0;
};

__global__ void find_peak(const int* levels, std::size_t size, Peak* found) {
  const std::size_t i = pitfalls::thread_index();
  int highest = i < size ? levels[i] : INT_MIN;
  for (unsigned gap = 16; gap > 0; gap /= 2) {
    highest = max(highest, __shfl_down_sync(0xFFFFFFFF, highest, gap));
  }
  if (threadIdx.x % 32 == 0) atomicMax(&found->level, highest);
}

std::pair<int, int> peak(const std::vector<int>& levels) {
  const std::size_t size = levels.size();
  const auto device = pitfalls::make_device<int>(size);
  const auto found = pitfalls::make_device<Peak>(1);
  Peak result;
  check(cudaMemcpy(device.get(), levels.data(), size * sizeof(int), cudaMemcpyHostToDevice));
  check(cudaMemcpy(found.get(), &result, sizeof(Peak), cudaMemcpyHostToDevice));

  const unsigned blocks = pitfalls::blocks_for(size, 256);
  find_peak<<<blocks, 256>>>(device.get(), size, found.get());
  check(cudaGetLastError());

  check(cudaMemcpy(&result, found.get(), sizeof(Peak), cudaMemcpyDeviceToHost));
  return {result.level, static_cast<int>(std::count(levels.begin(), levels.end(), result.level))};
}
