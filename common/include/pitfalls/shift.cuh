/// @file
/// Shifts a device array in place, in one pass: `memmove` for a GPU. Chapter 10 explains it.
///
/// @code
/// thrust::device_vector<float> samples(1'000'000);
/// pitfalls::shift_left(samples, 10);
///
/// // Or, to neither allocate nor wait:
/// thrust::device_vector<std::byte> scratch(pitfalls::shift_scratch_bytes<float>(samples.size()));
/// pitfalls::shift_left(pitfalls::view(samples), 10, pitfalls::view(scratch), stream);
/// @endcode
#pragma once

#include <pitfalls/check.cuh>
#include <pitfalls/detail/launch.cuh>
#include <pitfalls/detail/own_scratch.cuh>
#include <pitfalls/detail/scratch.cuh>
#include <pitfalls/detail/ticket.cuh>
#include <pitfalls/detail/warp.cuh>
#include <pitfalls/grid.cuh>

#include <cstring>
#include <type_traits>

namespace pitfalls {
namespace detail {

inline constexpr int shift_threads = 256;
inline constexpr int shift_words = 8;  // for each thread; a word is 16 bytes here
inline constexpr int shift_tile = shift_threads * shift_words;

// Bytes [begin, end) each get the byte `offset` away. All count from the 16-byte boundary `base`.
struct Move {
  unsigned char* base;
  std::int64_t begin, end, offset;

  // The 16 bytes at `at`, with zeros for any outside the source.
  __device__ uint4 load_edge(std::int64_t at) const {
    unsigned part[4] = {};
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      if (at + i >= begin + offset && at + i < end + offset)
        part[i / 4] |= unsigned{base[at + i]} << i % 4 * 8;
    }
    return {part[0], part[1], part[2], part[3]};
  }

  __device__ void store_edge(std::int64_t at, uint4 word) const {
    const unsigned part[4] = {word.x, word.y, word.z, word.w};
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      if (at + i >= begin && at + i < end) base[at + i] = part[i / 4] >> i % 4 * 8;
    }
  }

  __device__ uint4& word(std::int64_t at) const { return *reinterpret_cast<uint4*>(base + at); }
  __device__ uint4 load(std::int64_t at) const {
    if (at + 16 <= begin + offset || at >= end + offset) return {};
    return at >= begin + offset && at + 16 <= end + offset ? word(at) : load_edge(at);
  }
  __device__ void store(std::int64_t at, uint4 value) const {
    if (at >= begin && at + 16 <= end) {
      word(at) = value;
    } else if (at < end) {
      store_edge(at, value);
    }
  }
};

// The 16 bytes that start `skip` bytes into two neighbouring words.
__device__ inline uint4 splice(uint4 a, uint4 b, unsigned skip) {
  if (skip & 8) {
    a = {a.z, a.w, b.x, b.y};
    b = {b.z, b.w, 0, 0};
  }
  if (skip & 4) {
    a = {a.y, a.z, a.w, b.x};
    b.x = b.y;
  }
  const unsigned bits = skip % 4 * 8;
  return {__funnelshift_r(a.x, a.y, bits), __funnelshift_r(a.y, a.z, bits),
          __funnelshift_r(a.z, a.w, bits), __funnelshift_r(a.w, b.x, bits)};
}

// Set once `tile` has loaded its source. Tiles that run together would queue for one cache line if
// their flags were neighbours, so consecutive flags are dealt out to different lines.
__device__ inline DeviceAtomic<unsigned> loaded(unsigned* state, unsigned tile) {
  const unsigned lines = gridDim.x / 32;
  return DeviceAtomic<unsigned>(
      state[1 + (tile < 32 * lines ? tile % lines * 32 + tile / lines : tile)]);
}

// state[0] is the ticket counter, and the tiles' flags follow it.
//
// Progress: tiles are handed out in the direction of the move, so the tiles that read what this one
// overwrites have lower tickets, and a tile sets its flag before it waits for anything.
// Ordering: their loads, barrier and release come before this tile's acquire, barrier and stores.
template <bool whole_words>
__global__ void __launch_bounds__(shift_threads) move_tiles(Move move, unsigned* state) {
  const unsigned ticket = take_ticket(state);
  const std::int64_t tile = move.offset > 0 ? ticket : gridDim.x - 1 - ticket;
  const std::int64_t words_away = move.offset >> 4;  // rounds down
  const std::int64_t to =
      16 * (tile * shift_tile + threadIdx.x / 32 * 32 * shift_words + lane_id());
  const std::int64_t from = to + 16 * words_away;
  const bool inner = tile > 0 && 16 * (tile + 1) * shift_tile + 16 <= move.end;

  // A warp takes a run of words, and one more if its source starts partway through a word.
  uint4 held[shift_words + 1] = {};
  const auto load_all = [&](auto load) {
#pragma unroll
    for (int i = 0; i < shift_words; ++i) held[i] = load(from + 16 * 32 * i);
    if (!whole_words && lane_id() == 0) held[shift_words] = load(from + 16 * 32 * shift_words);
  };
  if (inner) {
    load_all([&](std::int64_t at) { return move.word(at); });
  } else {
    load_all([&](std::int64_t at) { return move.load(at); });
  }
  __syncthreads();

  if (state && threadIdx.x == 0) {
    loaded(state, tile).store(1, cuda::memory_order_release);
    const std::int64_t first_reader = tile * shift_tile - words_away - !whole_words;
    const std::int64_t last_reader = (tile + 1) * shift_tile - 1 - words_away;
    for (const std::int64_t word : {first_reader, last_reader}) {
      const std::int64_t other = word / shift_tile;
      if (word < 0 || other >= gridDim.x || other == tile) continue;
      while (loaded(state, other).load(cuda::memory_order_acquire) == 0) {
      }
    }
  }
  __syncthreads();

#pragma unroll
  for (int i = 0; i < shift_words; ++i) {
    if (!whole_words) {
      const uint4 next =
          from_lane(lane_id() == 0 ? uint4(held[i + 1]) : uint4(held[i]), lane_id() + 1);
      held[i] = splice(held[i], next, move.offset & 15);
    }
    if (inner) {
      move.word(to + 16 * 32 * i) = held[i];
    } else {
      move.store(to + 16 * 32 * i, held[i]);
    }
  }
}

inline std::size_t move_scratch_bytes(std::size_t bytes) {
  const std::size_t tiles = blocks_for(bytes + 15, 16 * shift_tile);
  return tiles == 1 ? 0 : (1 + tiles) * sizeof(unsigned);
}

template <class T>
void shift(const char* name, cuda::std::span<T> data, std::size_t distance, bool left,
           cuda::std::span<std::byte> scratch, cudaStream_t stream) {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>,
                "elements are moved as bytes");
  require(distance <= data.size(), name, "the distance is more than the size");
  auto* state = borrow<unsigned>(scratch, move_scratch_bytes(data.size_bytes()), name, data);
  if (distance == 0 || distance == data.size()) return;

  const auto gap = static_cast<std::int64_t>(distance * sizeof(T));
  auto* to = reinterpret_cast<unsigned char*>(data.data()) + (left ? 0 : gap);
  const auto begin = static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(to) % 16);
  const Move move{to - begin, begin, begin + static_cast<std::int64_t>(data.size_bytes()) - gap,
                  left ? gap : -gap};
  const unsigned tiles = blocks_for(move.end, 16 * shift_tile);
  if (tiles == 1) state = nullptr;
  if (state) check(cudaMemsetAsync(state, 0, (1 + tiles) * sizeof(unsigned), stream));
  const auto kernel = gap % 16 == 0 ? move_tiles<true> : move_tiles<false>;
  launch(kernel, tiles, shift_threads, stream, move, state);
}

template <class T>
void shift_and_wait(const char* name, cuda::std::span<T> data, std::size_t distance, bool left) {
  with_own_scratch(move_scratch_bytes(data.size_bytes()), [&](cuda::std::span<std::byte> scratch) {
    shift(name, data, distance, left, scratch, nullptr);
  });
}

}  // namespace detail

/// Bytes of device scratch for shifting up to `count` elements: under 0.1% of the array.
template <class T>
std::size_t shift_scratch_bytes(std::size_t count) {
  return detail::move_scratch_bytes(count * sizeof(T));
}

/// Queues `data[i] = data[i + distance]` on `stream`. The last `distance` elements keep their
/// values.
///
/// It neither waits nor allocates. `scratch` needs no clearing, and is in use until the shift ends.
/// @throws std::invalid_argument if `distance > data.size()`, or if `scratch` is too small, is not
/// 4-byte aligned, or overlaps `data`.
template <class T>
void shift_left(cuda::std::span<T> data, std::size_t distance, cuda::std::span<std::byte> scratch,
                cudaStream_t stream = nullptr) {
  detail::shift("shift_left", data, distance, true, scratch, stream);
}

/// As shift_left(), but `data[i + distance] = data[i]`. The first `distance` keep their values.
template <class T>
void shift_right(cuda::std::span<T> data, std::size_t distance, cuda::std::span<std::byte> scratch,
                 cudaStream_t stream = nullptr) {
  detail::shift("shift_right", data, distance, false, scratch, stream);
}

/// Shifts a `device_vector` or a span left, with scratch of its own. **Waits for the default
/// stream.** The size stays as it was.
template <detail::DeviceArray Data>
void shift_left(Data&& data, std::size_t distance) {
  detail::shift_and_wait("shift_left", pitfalls::view(data), distance, true);
}

/// The same, to the right.
template <detail::DeviceArray Data>
void shift_right(Data&& data, std::size_t distance) {
  detail::shift_and_wait("shift_right", pitfalls::view(data), distance, false);
}

}  // namespace pitfalls
