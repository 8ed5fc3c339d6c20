// Which elements of a block's tile pass a test, and how many did before each.
#pragma once

#include <pitfalls/detail/pack.cuh>
#include <pitfalls/detail/warp.cuh>

#include <cuda/std/functional>
#include <cuda/std/utility>

namespace pitfalls::detail {

inline constexpr int select_threads = 256;
inline constexpr int smallest_select_tile = 4096, largest_select_tile = 16384;  // in elements

// One bit for each element of a block's tile, and the hits before each 32 of them. The whole block
// calls clear(), mark(), count(), list() and for_each_hit(), in that order.
class HitMap {
 public:
  // A barrier must follow.
  __device__ void clear() {
    for (int word = threadIdx.x; word <= words; word += select_threads) bits_[word] = 0;
  }

  // Tests tile[begin] to tile[end - 1], each once.
  template <class T, class Test>
  __device__ void mark(const T* tile, int begin, int end, Test test) {
    constexpr int step = pack_step<T>;
    if constexpr (sizeof(Pack<T, step>) % 16 == 0) {
      if (reinterpret_cast<std::uintptr_t>(tile) % 16 == 0) {
        // Only the array's first and last few elements lie outside whole packs.
        const int packs_begin = min((begin + step - 1) / step * step, end);
        const int packs_end = max(end / step * step, packs_begin);
        mark_packs(tile, packs_begin, packs_end, test);
        mark_singly(tile, begin, packs_begin, test);
        begin = packs_end;
      }
    }
    mark_singly(tile, begin, end, test);
    __syncthreads();
  }

  // After this, hits_before() works.
  __device__ void count() {
    constexpr int each = words / select_threads;
    __shared__ unsigned warp_total[select_threads / 32];
    unsigned mine = 0;
    for (int k = 0; k < each; ++k) mine += __popc(bits_[threadIdx.x * each + k]);
    unsigned sum = warp_scan(mine, cuda::std::plus<>());
    if (lane_id() == 31) warp_total[threadIdx.x / 32] = sum;
    __syncthreads();
    sum -= mine;
    for (unsigned warp = 0; warp < threadIdx.x / 32; ++warp) sum += warp_total[warp];
    for (int k = 0; k < each; ++k) {
      before_[threadIdx.x * each + k] = sum;
      sum += __popc(bits_[threadIdx.x * each + k]);
    }
    if (threadIdx.x == select_threads - 1) before_[words] = sum;
    __syncthreads();
  }

  __device__ unsigned hits_before(int i) const {
    return before_[i / 32U] + __popc(bits_[i / 32U] & ((1U << i % 32U) - 1));
  }

  // Notes where the hits are, unless they are dense. A barrier must follow.
  __device__ void list(int end) {
    const bool dense = before_[words] > end / 4U;
    if (threadIdx.x == 0) dense_ = dense;
    if (dense) return;
    for (int word = threadIdx.x; 32 * word < end; word += select_threads) {
      unsigned hit = before_[word];
      for (unsigned rest = bits_[word]; rest != 0; rest &= rest - 1)
        listed_[hit++] = 32 * word + __ffs(static_cast<int>(rest)) - 1;
    }
  }

  // Calls visit(i, hits_before(i)) for each hit i in [from, to). Neighbouring threads take
  // neighbouring hits, so that what they write goes to memory together.
  template <class Visit>
  __device__ void for_each_hit(int from, int to, Visit visit) const {
    if (!dense_) {
      const unsigned last = hits_before(to);
      for (unsigned hit = hits_before(from) + threadIdx.x; hit < last; hit += select_threads)
        visit(listed_[hit], hit);
      return;
    }
    const unsigned my_bit = 1U << lane_id();
#pragma unroll 4
    for (int word = from / 32 + threadIdx.x / 32; 32 * word < to; word += select_threads / 32) {
      const int i = 32 * word + lane_id();
      const unsigned bits = bits_[word], before = before_[word] + __popc(bits & (my_bit - 1));
      if ((bits & my_bit) != 0 && i >= from && i < to) visit(i, before);
    }
  }

 private:
  static constexpr int words = largest_select_tile / 32;
  static constexpr int in_flight = 4;  // loads that a thread starts before it uses the first

  template <class T, class Test>
  __device__ void mark_packs(const T* tile, int begin, int end, Test test) {
    constexpr int step = pack_step<T>, stride = select_threads * step;
    // A pack waits as whole words. As elements, each single byte would take a register.
    using Words = Pack<uint4, sizeof(Pack<T, step>) / 16>;
    for (int first = begin + threadIdx.x * step; first < end; first += in_flight * stride) {
      Words loaded[in_flight];
#pragma unroll
      for (int p = 0; p < in_flight; ++p) {
        const int i = first + p * stride;
        if (i < end) loaded[p] = *reinterpret_cast<const Words*>(tile + i);
      }
#pragma unroll
      for (int p = 0; p < in_flight; ++p) {
        const int i = first + p * stride;
        if (i >= end) break;
        Pack<T, step> pack;
        memcpy(static_cast<void*>(&pack), &loaded[p], sizeof pack);
        unsigned found = 0;
#pragma unroll
        for (int k = 0; k < step; ++k)
          found |= (test(cuda::std::as_const(pack.item[k])) ? 1U : 0U) << k;
        set(i, found);
      }
    }
  }

  template <class T, class Test>
  __device__ void mark_singly(const T* tile, int begin, int end, Test test) {
    for (int first = begin / 32 * 32; first < end; first += in_flight * select_threads) {
      bool hit[in_flight];
#pragma unroll
      for (int p = 0; p < in_flight; ++p) {
        const int i = first + p * select_threads + threadIdx.x;
        hit[p] = i >= begin && i < end && test(tile[i]);
      }
#pragma unroll
      for (int p = 0; p < in_flight; ++p) {
        const unsigned found = __ballot_sync(all_lanes, hit[p]);
        if (lane_id() == 0) set(first + p * select_threads + threadIdx.x, found);
      }
    }
  }

  // Bit k of `found` is for element i + k.
  __device__ void set(int i, unsigned found) {
    if (found != 0) atomicOr(&bits_[i / 32U], found << i % 32U);
  }

  unsigned bits_[words + 1];
  unsigned before_[words + 1];
  unsigned short listed_[largest_select_tile / 4];
  bool dense_;  // more than a quarter are hits
};

}  // namespace pitfalls::detail
