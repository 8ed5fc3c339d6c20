// Chooses, on the host, how reduce_rows shares out its work. It cannot see the rows' lengths.
#pragma once

#include <pitfalls/detail/row_kernels.cuh>
#include <pitfalls/grid.cuh>
#include <pitfalls/ragged_view.cuh>

#include <algorithm>

namespace pitfalls::detail {

// One block reads a row of the first size in about the time of a second launch. The second size
// limits the harm that one row can do if it is far longer than the rest.
inline constexpr std::size_t whole_row_bytes = 96 << 10, whole_input_bytes = 512 << 10;

template <class T, class Offset>
bool splits_rows(ragged_view<T, Offset> rows) {
  return rows.values().size_bytes() > std::min(rows.size() * whole_row_bytes, whole_input_bytes);
}

template <class T, class Offset>
std::size_t places_of(ragged_view<T, Offset> rows) {
  return rows.values().size() + rows.size() * Line<T, Offset>::marker;
}

// A share of this many places takes one step.
template <class T, class Value = std::remove_const_t<T>>
inline constexpr std::size_t step_places = Tile<Value>::capacity - Tile<Value>::alignment;

inline constexpr unsigned most_shares = 8192;

// On any device, if the rows are split.
template <class T, class Offset>
std::size_t most_shares_of(ragged_view<T, Offset> rows) {
  return std::min(blocks_for(places_of(rows), step_places<T>), most_shares);
}

// The length of a share, which is always below 2^31.
template <class T, class Offset>
std::size_t share_places(ragged_view<T, Offset> rows) {
  const std::size_t places = places_of(rows);
  // Half a step leaves room for the start of the first row. Only a mass of empty rows needs more.
  if (!splits_rows(rows))
    return std::max<std::size_t>(step_places<T> / 2, blocks_for(places, most_shares));

  int device = 0, processors = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device));
  // A wave is as many blocks as run at once. With several, the device evens out what the markers
  // misjudge, as a new block starts wherever one ends. But each block must search for its share, so
  // it should have a dozen steps to show for that.
  const std::size_t wave = std::size_t(processors) * blocks_on_a_multiprocessor;
  const std::size_t waves = std::clamp<std::size_t>(places / (wave * 12 * step_places<T>), 1, 8);
  const std::size_t shares = std::min(waves * wave, most_shares_of(rows));
  return blocks_for(places, shares);
}

}  // namespace pitfalls::detail
