// Shares out the work of reducing ragged rows.
//
// Line up all the values, with a marker after each row. A value takes one place in the line, and a
// marker takes several, for what its row costs. So any two parts of the same length take about the
// same time. Each block gets one part, its share.
#pragma once

#include <pitfalls/detail/warp.cuh>

#include <cstdint>

namespace pitfalls::detail {

// The last of 1 to `most` that is `reached`, or 0. One warp calls it. It is like a binary search,
// but looks in 32 places at a time, and so keeps one part in 33.
template <class Index, class Reached>
__device__ Index last_reached(Index most, Reached reached) {
  Index stride = 1, last = 0;
  while (stride * 33 <= most) stride *= 33;
  for (; stride > 0; stride /= 33) {
    const Index mine = last + (lane_id() + 1) * stride;
    last += stride * __popc(__ballot_sync(all_lanes, mine <= most && reached(mine)));
  }
  return last;
}

// A place in the line.
struct Cut {
  std::int64_t row;        // the first row that has not ended yet
  std::int64_t row_start;  // that row's first value
  std::int64_t value;      // the next value
};

struct Share {
  Cut begin, end;
};

template <class T, class Offset>
struct Line {
  // A row costs the bytes of its offset and its result, and half as much again in instructions.
  static constexpr int marker = 3 * (sizeof(Offset) + sizeof(T)) / (2 * sizeof(T));

  const Offset* offsets;
  std::int64_t rows, values;
  std::int64_t share_places;

  // Where the marker before `row` stands, if that row starts at value `row_start`.
  __device__ static std::int64_t marker_before(std::int64_t row, std::int64_t row_start) {
    return row_start + marker * (row - 1);
  }

  // One warp calls it.
  __device__ Cut cut_at(std::int64_t place) const {
    if (place == 0) return {0, 0, 0};
    if (place >= values + marker * rows) return {rows, values, values};
    const std::int64_t row = last_reached<std::uint64_t>(
        rows, [&](std::int64_t r) { return marker_before(r, offsets[r]) < place; });
    const std::int64_t row_start = offsets[row], value = place - marker * row;
    const bool inside_marker = value < row_start;
    return {row, row_start, inside_marker ? row_start : value};
  }

  // The whole block calls it. Its first two warps each find one end.
  __device__ Share share_of_block() const {
    __shared__ Share share;
    const unsigned warp = threadIdx.x / 32;
    if (warp < 2) {
      const Cut cut = cut_at(std::int64_t{blockIdx.x + warp} * share_places);
      Cut& side = warp == 0 ? share.begin : share.end;
      if (lane_id() == 0) side = cut;
    }
    __syncthreads();
    return share;
  }

  // The first share whose tail belongs to the row that is open at `cut`.
  __device__ unsigned share_that_starts_row(Cut cut) const {
    return cut.row == 0 ? 0 : marker_before(cut.row, cut.row_start) / share_places;
  }
};

}  // namespace pitfalls::detail
