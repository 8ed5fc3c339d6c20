#include <cpu/hints.h>

#include "engine/memory.hpp"
#include "runtime/call.hpp"

struct CUmemPoolHandle_st {};

namespace cpu {
namespace {

cudaError_t check_managed(const void* pointer, size_t bytes) {
  const Allocation* holder = holding(pointer, bytes);
  if (holder && holder->space == Space::managed) return cudaSuccess;
  return refuse(cudaErrorInvalidValue, here(Cause::not_managed_memory, pointer, bytes));
}

bool exists(cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeDevice) return location.id == 0;
  return location.type != cudaMemLocationTypeInvalid;
}

cudaError_t check_pool(cudaMemPool_t pool) {
  return api(
      [&] { return pool == &the<CUmemPoolHandle_st>() ? cudaSuccess : cudaErrorInvalidValue; });
}

}  // namespace
}  // namespace cpu

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation to,
                                 unsigned flags, cudaStream_t stream) {
  return cpu::api([&] {
    if (!cpu::stream_of(stream)) return cudaErrorInvalidResourceHandle;
    if (bytes == 0 || flags != 0 || !cpu::exists(to)) return cudaErrorInvalidValue;
    return cpu::check_managed(pointer, bytes);
  });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
  return cpu::api([&] {
    const bool names_a_place =
        advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
    if (names_a_place && !cpu::exists(location)) return cudaErrorInvalidValue;
    return cpu::check_managed(pointer, bytes);
  });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t bytes, unsigned) {
  return cpu::api([&] {
    if (!cpu::stream_of(stream)) return cudaErrorInvalidResourceHandle;
    return cpu::check_managed(pointer, bytes);
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return cpu::api([&] {
    return device == 0 ? cpu::answer(pool, &cpu::the<CUmemPoolHandle_st>())
                       : cudaErrorInvalidDevice;
  });
}
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr, void*) {
  return cpu::check_pool(pool);
}
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t) { return cpu::check_pool(pool); }

// One priority, which CUDA allows of a device.
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return cpu::api([&] {
    if (least) *least = 0;
    if (greatest) *greatest = 0;
    return cudaSuccess;
  });
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID,
                                   const cudaStreamAttrValue* value) {
  return cpu::api([&] {
    if (!cpu::stream_of(stream)) return cudaErrorInvalidResourceHandle;
    const cudaAccessPolicyWindow& window = value->accessPolicyWindow;
    const bool is_ratio = window.hitRatio >= 0 && window.hitRatio <= 1;
    const bool is_valid = is_ratio && window.missProp != cudaAccessPropertyPersisting;
    return is_valid ? cudaSuccess : cudaErrorInvalidValue;
  });
}
cudaError_t cudaCtxResetPersistingL2Cache() {
  return cpu::api([] { return cudaSuccess; });
}

cudaError_t cudaProfilerStart() {
  return cpu::api([] { return cudaSuccess; });
}
cudaError_t cudaProfilerStop() { return cudaProfilerStart(); }
