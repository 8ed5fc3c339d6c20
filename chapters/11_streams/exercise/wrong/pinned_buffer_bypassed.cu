// Still fills the pinned buffer, but avoids the race by uploading from the pageable vector.
#include <pitfalls/check.cuh>
#include <pitfalls/owners.cuh>

#include <algorithm>
#include <vector>

constexpr std::size_t pixels = 100;
constexpr std::size_t bytes = pixels * sizeof(int);

__global__ void add_frame(const int* frame, int* total) {
  for (const long long start = clock64(); clock64() - start < 200'000;) {
    // Stands for real work, which takes a while.
  }
  total[threadIdx.x] += frame[threadIdx.x];
}

std::vector<int> stacked(const std::vector<std::vector<int>>& frames) {
  const pitfalls::unique_stream stream = pitfalls::make_stream();
  const auto pinned = pitfalls::make_pinned<int>(pixels);
  const auto frame = pitfalls::make_device<int>(pixels);
  const auto total = pitfalls::make_device<int>(pixels);
  pitfalls::check(cudaMemsetAsync(total.get(), 0, bytes, stream.get()));

  for (const std::vector<int>& next : frames) {
    std::copy(next.begin(), next.end(), pinned.get());
    pitfalls::check(
        cudaMemcpyAsync(frame.get(), next.data(), bytes, cudaMemcpyHostToDevice, stream.get()));
    add_frame<<<1, pixels, 0, stream.get()>>>(frame.get(), total.get());
    pitfalls::check(cudaGetLastError());
  }

  pitfalls::check(cudaStreamSynchronize(stream.get()));
  std::vector<int> result(pixels);
  pitfalls::check(cudaMemcpy(result.data(), total.get(), bytes, cudaMemcpyDeviceToHost));
  return result;
}
