// A run of values in a block's shared memory, and where rows end in it.
//
//   values  1 2 3 4 5      ends  0 1 0 0 1      after scan  1 3 3 7 12
//
// The block loads it with neighbouring threads on neighbouring words. Then each thread works
// through a stretch of its own.
#pragma once

#include <pitfalls/detail/pack.cuh>
#include <pitfalls/detail/row_scan.cuh>

#include <algorithm>

namespace pitfalls::detail {

inline constexpr unsigned tile_threads = 128;

// As many packs as fit in a thread's 160 bytes of shared memory, with a flag for each value, and in
// its registers. An odd number puts the threads of a warp in different banks.
constexpr int packs_in_a_stretch(std::size_t size) {
  const int fit = static_cast<int>(160 / (elements_in_whole_words(size) * (size + 1)));
  return fit < 3 ? 1 : std::min((fit - 1) | 1, 7);
}

// Values for a tile: position p, from `start` up to `stop`, takes array[origin + p].
template <class T>
struct Run {
  const T* array;
  std::int64_t origin;  // on a 16-byte boundary if any value is, and so perhaps before the array
  unsigned start, stop;
};

// The whole block calls each function, except for end_row and at.
template <class T>
class Tile {
  static constexpr unsigned pack = pack_step<T>, packs = packs_in_a_stretch(sizeof(T));

 public:
  static constexpr unsigned stretch = packs * pack, capacity = tile_threads * stretch;
  static constexpr unsigned alignment = 8 * pack;  // of a run's origin: whole lines of the cache

  // As many as fit of `count` values from array[begin]. `skew` is skew_of(array).
  __device__ static Run<T> run_of(const T* array, int skew, std::int64_t begin, unsigned count) {
    const auto start = static_cast<unsigned>(begin + skew) % alignment;
    return {array, begin - start, start, start + min(count, capacity - start)};
  }

  // A thread's part of a run, on its way from memory.
  static constexpr unsigned words_each = (stretch * sizeof(T) + 15) / 16;
  using Fetched = Pack<uint4, words_each>;

  // Values that `pass_through` are the first that the cache gives up.
  template <bool pass_through>
  __device__ static Fetched fetch(Run<T> run) {
    const Packed packed = packed_part(run);
    const auto* words = reinterpret_cast<const uint4*>(run.array + (run.origin + packed.start));
    Fetched fetched{};
#pragma unroll
    for (unsigned k = 0; k < words_each; ++k) {
      const std::size_t word = std::size_t{threadIdx.x} + k * tile_threads;
      if (threadIdx.x + k * tile_threads < packed.words())
        fetched.item[k] = pass_through ? __ldcs(words + word) : words[word];
    }
    return fetched;
  }

  // Puts a run in the tile, with the few values at its ends that fetch had to leave.
  __device__ void store(Run<T> run, const Fetched& fetched) {
    const Packed packed = packed_part(run);
    const unsigned skipped = packed.stop - packed.start;
#pragma unroll 1
    for (unsigned i = threadIdx.x; i + skipped < run.stop; i += tile_threads) {
      const unsigned position = i < packed.start ? i : i + skipped;
      if (position >= run.start) at(position) = run.array[run.origin + position];
    }
    auto* const words = reinterpret_cast<uint4*>(&at(packed.start));
#pragma unroll
    for (unsigned k = 0; k < words_each; ++k) {
      const unsigned word = threadIdx.x + k * tile_threads;
      if (word < packed.words()) words[word] = fetched.item[k];
    }
  }

  // Puts the identity before a run, and after it to the end of its last stretch.
  __device__ void pad(Run<T> run, T identity) {
    static_assert(alignment <= tile_threads && stretch <= tile_threads);
    if (threadIdx.x < run.start) at(threadIdx.x) = identity;
    if (threadIdx.x < (capacity - run.stop) % stretch) at(run.stop + threadIdx.x) = identity;
  }

  __device__ T& at(unsigned position) { return reinterpret_cast<T*>(values_.bytes)[position]; }

  // Once, before any end_row, with a barrier between. After that, scan clears what it has used.
  __device__ void clear_ends() {
#pragma unroll
    for (unsigned p = 0; p < packs; ++p) ends_of(p) = {};
    first_end_[threadIdx.x] = 0;
  }

  // Notes a row that takes positions [start, end).
  __device__ void end_row(unsigned start, unsigned end) {
    if (start == end) return;
    ends_[end - 1] = true;
    const unsigned owner = (end - 1) / stretch;
    if (start <= owner * stretch) first_end_[owner] = end;
  }

  // The result for `head` and then a full tile in which no row ends.
  template <class Op>
  __device__ T fold(T head, T identity, Op op) {
    return scan_threads<tile_threads>(head, fold_stretch(identity, op), false, op).after_block;
  }

  // Leaves each row's result at its last position, with `head` in front of the first. Returns the
  // result for the values after the last row.
  template <class Op>
  __device__ T scan(Run<T> run, T head, T identity, Op op) {
    const unsigned first_end = first_end_[threadIdx.x];
    const bool ends_row = first_end != 0, warp_ends_row = __any_sync(all_lanes, ends_row);
    T tail = identity;
    if (threadIdx.x * stretch < run.stop)
      tail = warp_ends_row ? scan_stretch(identity, op) : fold_stretch(identity, op);
    if (ends_row) clear_ends();
    const OpenRow<T> open = scan_threads<tile_threads>(head, tail, ends_row, op);
    // Only the first row to end in a stretch can have values before that stretch.
    if (ends_row) at(first_end - 1) = op(open.before_thread, at(first_end - 1));
    __syncthreads();
    return open.after_block;
  }

 private:
  using Values = Pack<T, pack>;
  struct alignas(pack) Ends {
    bool item[pack];

    __device__ bool none() const {
      unsigned words[(pack + 3) / 4] = {}, any = 0;
      memcpy(words, this, sizeof item);
      for (const unsigned word : words) any |= word;
      return any == 0;
    }
  };

  // Pack p of this thread's stretch.
  __device__ Values& values_of(unsigned p) { return values_[threadIdx.x * packs + p]; }
  __device__ Ends& ends_of(unsigned p) {
    return reinterpret_cast<Ends*>(ends_)[threadIdx.x * packs + p];
  }

  // The positions of a run that can be loaded 16 bytes at a time.
  struct Packed {
    unsigned start, stop;
    __device__ unsigned words() const { return (stop - start) * unsigned{sizeof(T)} / 16; }
  };
  __device__ static Packed packed_part(Run<T> run) {
    const auto address = reinterpret_cast<std::uintptr_t>(run.array) + run.origin * sizeof(T);
    if (sizeof(Values) % 16 != 0 || address % 16 != 0) return {0, 0};
    const unsigned start = run.origin < 0 ? pack : 0;
    return {start, max(start, run.stop - run.stop % pack)};
  }

  template <class Op>
  __device__ static T fold_pack(T running, Values values, Op op) {
#pragma unroll
    for (unsigned k = 0; k < pack; ++k) running = op(running, values.item[k]);
    return running;
  }

  template <class Op>
  __device__ T fold_stretch(T running, Op op) {
#pragma unroll
    for (unsigned p = 0; p < packs; ++p) running = fold_pack(running, values_of(p), op);
    return running;
  }

  template <class Op>
  __device__ T scan_stretch(T identity, Op op) {
    T running = identity;
#pragma unroll
    for (unsigned p = 0; p < packs; ++p) {
      Values values = values_of(p);
      const Ends ends = ends_of(p);
      if (pack >= 16 && ends.none()) {  // worth a test only for so many values
        running = fold_pack(running, values, op);
        continue;
      }
#pragma unroll
      for (unsigned k = 0; k < pack; ++k) {
        values.item[k] = op(running, values.item[k]);
        running = ends.item[k] ? identity : values.item[k];
      }
      values_of(p) = values;
    }
    return running;
  }

  alignas(16) alignas(Values) RawArray<Values, tile_threads * packs> values_;
  alignas(16) bool ends_[capacity];         // whether a row's last value is at this position
  unsigned short first_end_[tile_threads];  // the first row end in each stretch, or 0
};

}  // namespace pitfalls::detail
