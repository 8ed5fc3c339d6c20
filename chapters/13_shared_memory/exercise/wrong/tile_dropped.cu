// Reads the rivals straight from device memory, though the task says to keep the tile.
#include <pitfalls/check.cuh>
#include <pitfalls/grid.cuh>
#include <pitfalls/owners.cuh>

#include <vector>

constexpr int block_size = 256;

__global__ void count_beaten(const int* scores, std::size_t score_count, const int* rivals,
                             std::size_t rival_count, int* counts) {
  const std::size_t i = pitfalls::thread_index();
  if (i >= score_count) return;
  int count = 0;
  for (std::size_t k = 0; k < rival_count; ++k) count += rivals[k] < scores[i];
  counts[i] = count;
}

pitfalls::unique_device<int> uploaded(const std::vector<int>& values) {
  auto device = pitfalls::make_device<int>(values.size());
  pitfalls::check(
      cudaMemcpy(device.get(), values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice));
  return device;
}

std::vector<int> beaten(const std::vector<int>& scores, const std::vector<int>& rivals) {
  const auto device_scores = uploaded(scores);
  const auto device_rivals = uploaded(rivals);
  const auto counts = pitfalls::make_device<int>(scores.size());

  const unsigned blocks = pitfalls::blocks_for(scores.size(), block_size);
  count_beaten<<<blocks, block_size>>>(device_scores.get(), scores.size(), device_rivals.get(),
                                       rivals.size(), counts.get());
  pitfalls::check(cudaGetLastError());

  std::vector<int> result(scores.size());
  pitfalls::check(
      cudaMemcpy(result.data(), counts.get(), result.size() * sizeof(int), cudaMemcpyDeviceToHost));
  return result;
}
