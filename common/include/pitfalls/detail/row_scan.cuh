// A running result across the threads of a block, which starts afresh wherever a row ends.
#pragma once

#include <pitfalls/detail/warp.cuh>

namespace pitfalls::detail {

// An array for shared memory, which cannot hold a T that has a constructor.
template <class T, int count>
struct RawArray {
  alignas(T) unsigned char bytes[count * sizeof(T)];
  __device__ T& operator[](unsigned i) { return reinterpret_cast<T*>(bytes)[i]; }
};

// The result so far of the row that is open before this thread, and after the last thread.
template <class T>
struct OpenRow {
  T before_thread, after_block;
};

// The whole block calls it, with a barrier between one call and the next. `tail` combines a
// thread's values, or if it `ends_row`, those after its last row. `head` comes before thread 0.
template <int threads, class T, class Op>
__device__ OpenRow<T> scan_threads(T head, T tail, bool ends_row, Op op) {
  __shared__ RawArray<T, threads / 32> warp_tails;
  __shared__ bool warp_ends_row[threads / 32];
  const int lane = lane_id(), warp = static_cast<int>(threadIdx.x / 32);

  const unsigned enders = __ballot_sync(all_lanes, ends_row);
  const unsigned enders_before = enders & ((1U << lane) - 1);
  const int last_ender = ends_row ? lane : 31 - __clz(static_cast<int>(enders_before));
  tail = warp_scan(tail, op, max(last_ender, 0));
  if (lane == 31) {
    warp_tails[warp] = tail;
    warp_ends_row[warp] = enders != 0;
  }
  const T earlier_lanes = from_lane(tail, lane - 1);
  __syncthreads();

  OpenRow<T> open{head, head};
#pragma unroll
  for (int w = 0; w < threads / 32; ++w) {
    if (w == warp) open.before_thread = open.after_block;
    open.after_block = warp_ends_row[w] ? warp_tails[w] : T(op(open.after_block, warp_tails[w]));
  }
  if (enders_before != 0) {
    open.before_thread = earlier_lanes;
  } else if (lane > 0) {
    open.before_thread = op(open.before_thread, earlier_lanes);
  }
  return open;
}

}  // namespace pitfalls::detail
