// The whole search in plain C++, with the whole recording in memory.
#pragma once

#include "search/search.hpp"

namespace reference {

// What the search of broken.cu and fixed.cu must give, with no chunks: [instant][trial].
std::vector<int> track_sums(const std::vector<int>& recording, int channels, int trials);

// Cleans the spectra from `first`, which begins a segment, as if there were no others. Returns how
// many samples counted as no data.
std::size_t clean(const Recording& recording, std::size_t first, std::span<std::uint8_t> out);

// One trial's time series: for each instant, the sum along the track that a pulse would follow.
std::vector<unsigned> dedisperse(const std::vector<std::uint8_t>& spectra, const Plan& plan,
                                 std::size_t trial);

Findings search(const Recording& recording, const Options& options);

}  // namespace reference
