// The calls that take a kernel, hints, and volumes. Both backends give these results.
#include "support/testing.hpp"

#include <cuda_profiler_api.h>
#include <thrust/device_vector.h>
#include <thrust/universal_vector.h>

namespace {

struct Step {
  char unused;
  double size;
};

namespace inner {
template <class T>
__global__ void count_up(T* out, short first, Step step) {
  out[threadIdx.x] = first + threadIdx.x * step.size;
}
}  // namespace inner

__global__ void use_last_word(int* out, int words) {
  extern __shared__ int room[];
  room[words - 1] = words;
  *out = room[words - 1];
}

__global__ void __launch_bounds__(128) bounded() {}

__device__ int symbol[2];

int attribute(cudaDeviceAttr which) {
  int value = 0;
  REQUIRE(cudaDeviceGetAttribute(&value, which, 0) == cudaSuccess);
  return value;
}

}  // namespace

TEST_CASE("cudaLaunchKernel takes a kernel with or without its type") {
  thrust::universal_vector<int> values(3);
  int* out = values.data().get();
  short first = 10;
  Step step{0, 2};
  void* arguments[] = {static_cast<void*>(&out), &first, &step};
  const void* without_type = (void*)inner::count_up<int>;
  CHECK(cudaLaunchKernel(without_type, 1, 3, arguments, 0, nullptr) == cudaSuccess);
  first = 20;  // The launch has taken its copy.
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
  CHECK(out[2] == 14);
  CHECK(cudaLaunchKernel(inner::count_up<int>, 1, 3, arguments) == cudaSuccess);
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
  CHECK(out[2] == 24);

  CHECK(cudaLaunchKernel(without_type, 1, 2000, arguments, 0, nullptr) == cudaErrorInvalidValue);
  CHECK(cudaLaunchCooperativeKernel(without_type, 100000, 3, arguments, 0, nullptr) ==
        cudaErrorCooperativeLaunchTooLarge);
  CHECK(cudaGetLastError() == cudaErrorCooperativeLaunchTooLarge);
}

TEST_CASE("a kernel gets over 48 KiB of shared memory only once it has asked") {
  constexpr int words = 15 << 10, bytes = 4 * words;
  thrust::universal_vector<int> result(1);
  use_last_word<<<1, 1, bytes>>>(result.data().get(), words);
  CHECK(cudaGetLastError() == cudaErrorInvalidValue);

  constexpr auto limit = cudaFuncAttributeMaxDynamicSharedMemorySize;
  CHECK(cudaFuncSetAttribute(use_last_word, limit, 1 << 20) == cudaErrorInvalidValue);
  CHECK(cudaGetLastError() == cudaErrorInvalidValue);
  CHECK(cudaFuncSetAttribute(use_last_word, limit, bytes) == cudaSuccess);
  cudaFuncAttributes attributes{};
  CHECK(cudaFuncGetAttributes(&attributes, reinterpret_cast<const void*>(&use_last_word)) ==
        cudaSuccess);
  CHECK(attributes.maxDynamicSharedSizeBytes == bytes);
  use_last_word<<<1, 1, bytes>>>(result.data().get(), words);
  CHECK(cudaGetLastError() == cudaSuccess);
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
  CHECK(result[0] == words);
}

TEST_CASE("occupancy follows the device's limits") {
  const auto resident = [](int threads, size_t bytes) {
    int blocks = -1;
    REQUIRE(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, inner::count_up<float>, threads,
                                                          bytes) == cudaSuccess);
    return blocks;
  };
  const int most_threads = attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  CHECK(resident(256, 0) == most_threads / 256);
  CHECK(resident(225, 0) == most_threads / 256);
  CHECK(resident(1, 0) == attribute(cudaDevAttrMaxBlocksPerMultiprocessor));
  CHECK(resident(32, 40000) == attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / 41000);
  CHECK(resident(32, 50000) == 0);

  int blocks = 0, threads = 0;
  CHECK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, inner::count_up<float>, 0, 300) ==
        cudaSuccess);
  CHECK(threads == 256);
  CHECK(blocks == resident(256, 0) * attribute(cudaDevAttrMultiProcessorCount));
  CHECK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, bounded) == cudaSuccess);
  CHECK(threads == 128);
}

TEST_CASE("prefetch and advice are for managed memory") {
  thrust::universal_vector<char> managed(4096);
  const cudaMemLocation device{cudaMemLocationTypeDevice, 0}, host{cudaMemLocationTypeHost, 0};
  char* plain = nullptr;
  REQUIRE(cudaMalloc(&plain, 4096) == cudaSuccess);
#if CUDART_VERSION >= 13000
  CHECK(cudaMemAdvise(managed.data().get(), 4096, cudaMemAdviseSetAccessedBy, device) ==
        cudaSuccess);
  CHECK(cudaMemPrefetchAsync(managed.data().get(), 4096, host, 0) == cudaSuccess);
  CHECK(cudaMemPrefetchAsync(plain, 4096, device, 0) == cudaErrorInvalidValue);
  CHECK(cudaMemAdvise(plain, 4096, cudaMemAdviseSetReadMostly, host) == cudaErrorInvalidValue);
  CHECK(cudaGetLastError() == cudaErrorInvalidValue);
#endif
  CHECK(cudaFree(plain) == cudaSuccess);
}

TEST_CASE("a window of the L2 cache is checked") {
  cudaDeviceProp device{};
  REQUIRE(cudaGetDeviceProperties(&device, 0) == cudaSuccess);
  const bool keeps_data_in_cache = device.accessPolicyMaxWindowSize > 0;
  thrust::device_vector<char> data(4096);
  cudaStreamAttrValue value{};
  value.accessPolicyWindow = {data.data().get(), keeps_data_in_cache ? data.size() : 0, 0.5F,
                              cudaAccessPropertyStreaming, cudaAccessPropertyNormal};
  const auto set = [&] {
    return cudaStreamSetAttribute(cudaStreamPerThread, cudaStreamAttributeAccessPolicyWindow,
                                  &value);
  };
  CHECK(set() == cudaSuccess);
  value.accessPolicyWindow.missProp = cudaAccessPropertyPersisting;
  CHECK(set() == cudaErrorInvalidValue);
  value.accessPolicyWindow.missProp = cudaAccessPropertyNormal;
  value.accessPolicyWindow.hitRatio = 2;
  CHECK(set() == cudaErrorInvalidValue);
  CHECK(cudaGetLastError() == cudaErrorInvalidValue);
}

TEST_CASE("a host thread's own stream takes symbol copies and a callback") {
  thrust::universal_vector<int> values = {5, 0, 0};
  int* first = values.data().get();
  const auto note = [](cudaStream_t, cudaError_t status, void* data) {
    *static_cast<int*>(data) = status == cudaSuccess;
  };
  int called = 0;
  CHECK(cudaMemcpyToSymbolAsync(symbol, first, 4, 4, cudaMemcpyDefault, cudaStreamPerThread) ==
        cudaSuccess);
  CHECK(cudaMemcpyFromSymbolAsync(first + 1, symbol, 8, 0, cudaMemcpyDefault,
                                  cudaStreamPerThread) == cudaSuccess);
  CHECK(cudaStreamAddCallback(cudaStreamPerThread, note, &called, 0) == cudaSuccess);
  CHECK(cudaStreamSynchronize(cudaStreamPerThread) == cudaSuccess);
  CHECK(called == 1);
  CHECK(first[2] == 5);
}

TEST_CASE("each limit is kept apart") {
  size_t stack = 0, heap = 0;
  CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 4096) == cudaSuccess);
  CHECK(cudaDeviceGetLimit(&stack, cudaLimitStackSize) == cudaSuccess);
  CHECK(cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize) == cudaSuccess);
  CHECK(stack == 4096);
  CHECK(heap == 8 << 20);
}

TEST_CASE("a corner of a volume goes up and comes back") {
  char up[2][2][3] = {{{1, 2, 3}, {4, 5, 6}}, {{7, 8, 9}, {10, 11, 12}}};
  std::vector<char> down(12);
  const cudaExtent whole = make_cudaExtent(3, 2, 2);
  cudaPitchedPtr volume{};
  REQUIRE(cudaMalloc3D(&volume, whole) == cudaSuccess);
  CHECK(cudaMemset3D(volume, 0, whole) == cudaSuccess);
  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(up, 3, 3, 2);
  copy.srcPos = make_cudaPos(1, 1, 0);
  copy.dstPtr = volume;
  copy.extent = make_cudaExtent(2, 1, 2);
  copy.kind = cudaMemcpyHostToDevice;
  CHECK(cudaMemcpy3D(&copy) == cudaSuccess);
  copy = {};
  copy.srcPtr = volume;
  copy.dstPtr = make_cudaPitchedPtr(down.data(), 3, 3, 2);
  copy.extent = whole;
  copy.kind = cudaMemcpyDeviceToHost;
  CHECK(cudaMemcpy3D(&copy) == cudaSuccess);
  CHECK(down == std::vector<char>{5, 6, 0, 0, 0, 0, 11, 12, 0, 0, 0, 0});
  CHECK(cudaFree(volume.ptr) == cudaSuccess);
}
