// The kernels of reduce_rows. They deal in two ways with a row that spans several shares.
#pragma once

#include <pitfalls/detail/row_steps.cuh>

namespace pitfalls::detail {

// Small inputs take one launch. The block in which a row ends reads all of it, however long it is.
template <class T, class Offset, class Op>
__global__ void __launch_bounds__(tile_threads)
    reduce_whole_rows(const Reduction<T, Offset, Op> job) {
  Share share = job.line.share_of_block();
  share.begin.value = share.begin.row_start;
  share.end.value = share.end.row_start;
  reduce_share(job, share);
}

// Other inputs take two. In the first, a block reads only its own share, and leaves this.
template <class T>
struct Carry {
  std::int64_t first_row;  // the first row that ends in the share, or -1
  unsigned started;        // the first share whose tail belongs to the row open at this one's start
  T tail;
};

// More would leave a thread too few registers for its next step's input.
inline constexpr int blocks_on_a_multiprocessor = 7;

template <class T, class Offset, class Op>
__global__ void __launch_bounds__(tile_threads, blocks_on_a_multiprocessor)
    reduce_shares(const Reduction<T, Offset, Op> job, Carry<T>* carries) {
  const Share share = job.line.share_of_block();
  Carry<T>& carry = carries[blockIdx.x];
  if (threadIdx.x == 0) {
    carry.first_row = share.begin.row < share.end.row ? share.begin.row : -1;
    carry.started = job.line.share_that_starts_row(share.begin);
  }
  const T tail = reduce_share(job, share);
  if (threadIdx.x == 0) carry.tail = tail;
}

inline constexpr unsigned carry_threads = 256;

// The tails of shares [begin, end), combined. The whole block calls it.
template <class T, class Op>
__device__ T fold_tails(const Carry<T>* carries, unsigned begin, unsigned end, T identity, Op op) {
  const unsigned each = (end - begin + carry_threads - 1) / carry_threads;
  const unsigned first = begin + threadIdx.x * each;
  T mine = identity;
#pragma unroll 8
  for (unsigned i = first; i < min(first + each, end); ++i) mine = op(mine, carries[i].tail);
  return scan_threads<carry_threads>(identity, mine, false, op).after_block;
}

// In the second, a thread for each share puts the tails before it in front of its first row.
template <class T, class Op>
__global__ void __launch_bounds__(carry_threads)
    add_carries(const Carry<T>* carries, unsigned shares, T identity, Op op, T* results) {
  const unsigned first = blockIdx.x * carry_threads, share = first + threadIdx.x;
  const unsigned started = carries[first].started;
  // Do not choose here between `identity` and a value in memory. For a 256-byte T, nvcc 13.0 took
  // the first word of such a choice from `identity` either way.
  const Carry<T> mine = carries[min(share, shares - 1)];
  const bool ends_row = share < shares && mine.first_row >= 0;
  if (!__syncthreads_or(ends_row)) return;

  const T head = started < first ? fold_tails(carries, started, first, identity, op) : identity;
  __syncthreads();
  const OpenRow<T> open = scan_threads<carry_threads>(head, mine.tail, ends_row, op);
  if (ends_row) results[mine.first_row] = op(open.before_thread, results[mine.first_row]);
}

}  // namespace pitfalls::detail
