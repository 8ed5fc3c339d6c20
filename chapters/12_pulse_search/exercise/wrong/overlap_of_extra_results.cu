// Lengthens the results along with the window, so a launch makes up to 295 of them, not 256.
#include <pitfalls/check.cuh>
#include <pitfalls/grid.cuh>
#include <pitfalls/owners.cuh>

#include <algorithm>
#include <vector>

constexpr std::size_t chunk = 256;

__global__ void add_runs(const int* window, std::size_t width, int* sums, std::size_t count) {
  const std::size_t i = pitfalls::thread_index();
  if (i >= count) return;
  int sum = 0;
  for (std::size_t k = i; k < i + width; ++k) sum += window[k];
  sums[i] = sum;
}

std::vector<int> run_sums(const std::vector<int>& trace, std::size_t width) {
  if (trace.size() < width) return {};
  std::vector<int> result(trace.size() - width + 1);
  const std::size_t most = chunk + width - 1;
  const auto window = pitfalls::make_device<int>(most + width - 1);
  const auto sums = pitfalls::make_device<int>(most);
  for (std::size_t first = 0; first < result.size(); first += most) {
    const std::size_t count = std::min(most, result.size() - first);
    pitfalls::check(cudaMemcpy(window.get(), &trace[first], (count + width - 1) * sizeof(int),
                               cudaMemcpyHostToDevice));
    add_runs<<<1, most>>>(window.get(), width, sums.get(), count);
    pitfalls::check(cudaGetLastError());
    pitfalls::check(
        cudaMemcpy(&result[first], sums.get(), count * sizeof(int), cudaMemcpyDeviceToHost));
  }
  return result;
}
