// backend_programs KERNEL N
// The programs that courses start with. Each fills its inputs, runs one kernel, and checks all of
// the result. kernels.cl has the same kernels in OpenCL.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "answers.hpp"

namespace {

using answers::block_size;
using answers::tile;

__global__ void add(const float* a, const float* b, float* c, int n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < static_cast<unsigned>(n)) c[i] = a[i] + b[i];
}

__global__ void multiply_naive(const float* a, const float* b, float* c, int n) {
  const unsigned row = blockIdx.y * tile + threadIdx.y;
  const unsigned column = blockIdx.x * tile + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

__global__ void multiply_tiled(const float* a, const float* b, float* c, int n) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y;
  const unsigned row = blockIdx.y * tile + y;
  const unsigned column = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < n; start += tile) {
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

__global__ void reduce(const int* a, int* totals) {
  __shared__ int part[block_size];
  const unsigned t = threadIdx.x;
  part[t] = a[blockIdx.x * block_size + t];
  __syncthreads();
  for (unsigned gap = block_size / 2; gap > 0; gap /= 2) {
    if (t < gap) part[t] += part[t + gap];
    __syncthreads();
  }
  if (t == 0) totals[blockIdx.x] = part[0];
}

template <class T>
T* allocate(int count) {
  T* device = nullptr;
  cudaMalloc(&device, count * sizeof(T));
  return device;
}

template <class T, int (*value_at)(int)>
T* upload(int count) {
  std::vector<T> host(count);
  for (int i = 0; i < count; ++i) host[i] = static_cast<T>(value_at(i));
  T* device = allocate<T>(count);
  cudaMemcpy(device, host.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}

template <class T, class Value>
bool is_right(const T* device, int count, Value wanted_at) {
  std::vector<T> host(count);
  const cudaError_t status =
      cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
  if (status != cudaSuccess) {
    std::puts(cudaGetErrorString(status));
    return false;
  }
  for (int i = 0; i < count; ++i) {
    if (host[i] == static_cast<T>(wanted_at(i))) continue;
    std::printf("element %d is %g, and should be %d\n", i, double(host[i]), wanted_at(i));
    return false;
  }
  return true;
}

bool run_add(int n) {
  auto* c = allocate<float>(n);
  add<<<n / block_size, block_size>>>(upload<float, answers::a>(n), upload<float, answers::b>(n), c,
                                      n);
  return is_right(c, n, [](int i) { return answers::sum(i); });
}

bool run_multiply(void (*kernel)(const float*, const float*, float*, int), int n) {
  const float* a = upload<float, answers::a>(n * n);
  const float* b = upload<float, answers::b>(n * n);
  auto* c = allocate<float>(n * n);
  kernel<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(a, b, c, n);
  return is_right(c, n * n, answers::Product(n));
}

bool run_reduce(int n) {
  const int blocks = n / block_size;
  int* totals = allocate<int>(blocks);
  reduce<<<blocks, block_size>>>(upload<int, answers::a>(n), totals);
  return is_right(totals, blocks, answers::block_total);
}

bool run(const std::string& kernel, int n) {
  const bool fills_blocks = n > 0 && n % block_size == 0;
  const bool fills_tiles = n > 0 && n % tile == 0 && n <= 1 << 14;
  if (kernel == "add" && fills_blocks) return run_add(n);
  if (kernel == "reduce" && fills_blocks) return run_reduce(n);
  if (kernel == "multiply_naive" && fills_tiles) return run_multiply(multiply_naive, n);
  if (kernel == "multiply_tiled" && fills_tiles) return run_multiply(multiply_tiled, n);
  std::puts(
      "usage: backend_programs add|reduce N, for a multiple of 256\n"
      "       backend_programs multiply_naive|multiply_tiled N, for a multiple of 16 up to 16384");
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  const bool is_complete = argc == 3;
  const int n = is_complete ? static_cast<int>(std::strtol(argv[2], nullptr, 10)) : 0;
  return run(is_complete ? argv[1] : "", n) ? EXIT_SUCCESS : EXIT_FAILURE;
}
