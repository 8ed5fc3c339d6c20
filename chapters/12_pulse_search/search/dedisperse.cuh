// Dedispersion: each trial adds up the cleaned bytes along its track, with few loads.
//
// Time is cut into 8 equal parts, which lie side by side: entry t of a row holds instant t of every
// part. A delay then moves by whole entries, so every load is wide and aligned, and one addition
// serves two parts. Trials also share partial sums: see patterns.hpp.
#pragma once

#include <pitfalls/grid.cuh>
#include <pitfalls/owners.cuh>
#include <pitfalls/view.cuh>

#include "patterns.hpp"
#include "table.cuh"

inline constexpr std::size_t batch_trials = 1024;  // that are dedispersed at a time

namespace tuned {

inline constexpr int parts = 8;
inline constexpr int block_trials = 32, lane_entries = 4, warp_entries = 32 * lane_entries;

// From [instant][channel] to [channel][entry], through shared memory so that both sides coalesce.
__global__ void transpose(Table<const std::uint8_t> spectra, std::size_t part_length,
                          Table<uint2> rows) {
  __shared__ uint2 tile[32][33];
  const std::size_t first_entry = 32 * std::size_t{blockIdx.x}, first_channel = 32 * blockIdx.y;
  for (unsigned y = threadIdx.y; y < 32; y += blockDim.y) {
    unsigned bytes[2] = {};
#pragma unroll
    for (int part = 0; part < parts; ++part) {
      const std::size_t t = part * part_length + first_entry + y, c = first_channel + threadIdx.x;
      if (t < spectra.extent(0) && c < spectra.extent(1))
        bytes[part / 4] |= unsigned{spectra(t, c)} << part % 4 * 8;
    }
    tile[y][threadIdx.x] = {bytes[0], bytes[1]};
  }
  __syncthreads();
  for (unsigned y = threadIdx.y; y < 32; y += blockDim.y) {
    const std::size_t entry = first_entry + threadIdx.x, c = first_channel + y;
    if (entry < rows.extent(1) && c < rows.extent(0)) rows(c, entry) = tile[threadIdx.x][y];
  }
}

__device__ inline void operator+=(uint4& a, uint4 b) {
  a = {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

// The table's entries hold 16 bits for each part: x has parts 0 and 2, y 1 and 3, z 4 and 6, w 5
// and 7.
__global__ void add_patterns(Table<const uint2> rows, const Pattern* patterns, const int* delays,
                             unsigned part_length, uint4* table) {
  constexpr unsigned even_bytes = 0x00FF00FF;
  const Pattern pattern = patterns[blockIdx.x];
  const unsigned first = blockIdx.y * blockDim.x * lane_entries + threadIdx.x,
                 end = part_length + pattern.spread;
  if (first >= end) return;
  uint4 sums[lane_entries] = {};
#pragma unroll 4
  for (int c = 0; c < pattern.channels; ++c) {
    const uint2* row = &rows(pattern.first_channel + c, delays[pattern.delays + c]);
#pragma unroll
    for (int k = 0; k < lane_entries; ++k) {
      const uint2 bytes = row[min(first + k * blockDim.x, end - 1)];
      sums[k] += {bytes.x & even_bytes, bytes.x >> 8 & even_bytes, bytes.y & even_bytes,
                  bytes.y >> 8 & even_bytes};
    }
  }
#pragma unroll
  for (int k = 0; k < lane_entries; ++k) {
    if (first + k * blockDim.x < end) table[pattern.start + first + k * blockDim.x] = sums[k];
  }
}

// A warp takes one trial. A block's trials are neighbours, so they find each other's loads in
// cache.
__global__ void __launch_bounds__(32 * block_trials)
    add_groups(const uint4* __restrict__ table, Table<const unsigned> starts,
               std::size_t part_length, Table<unsigned> series) {
  const std::size_t trial = blockIdx.x * block_trials + threadIdx.y,
                    first = blockIdx.y * warp_entries + threadIdx.x;
  if (trial >= series.extent(0)) return;
  // `all` wraps round, but taking away the high halves leaves the low halves exactly.
  uint4 all[lane_entries] = {}, high[lane_entries] = {};
  for (std::size_t group = 0; group < starts.extent(1); group += group_batch) {
    const uint4 at = *reinterpret_cast<const uint4*>(&starts(trial, group));
#pragma unroll
    for (int k = 0; k < lane_entries; ++k) {
      uint4 sum{};
      for (const unsigned start : {at.x, at.y, at.z, at.w}) sum += (table + first + start)[32 * k];
      all[k] += sum;
      high[k] += {sum.x >> 16, sum.y >> 16, sum.z >> 16, sum.w >> 16};
    }
  }
#pragma unroll
  for (int k = 0; k < lane_entries; ++k) {
    const auto store = [&](int part, unsigned both, unsigned upper) {
      const std::size_t t = part * part_length + first + 32 * k;
      if (t < series.extent(1)) series(trial, t) = both - (upper << 16);
      if (t + 2 * part_length < series.extent(1)) series(trial, t + 2 * part_length) = upper;
    };
    store(0, all[k].x, high[k].x);
    store(1, all[k].y, high[k].y);
    store(4, all[k].z, high[k].z);
    store(5, all[k].w, high[k].w);
  }
}

}  // namespace tuned

class Dedisperser {
 public:
  Dedisperser(const Plan& plan, std::size_t most_instants)
      : channels_(plan.channels),
        sweep_(plan.longest_sweep()),
        delays_(plan.delays),
        rows_(pitfalls::make_device<uint2>(channels_ * (part_length(most_instants) + sweep_))) {
    std::size_t table_size = 0;
    for (std::size_t first = 0; first < plan.trials(); first += batch_trials) {
      const Trials trials{first, std::min(batch_trials, plan.trials() - first)};
      const Patterns patterns(plan, trials, part_length(most_instants));
      batches_.push_back({patterns.rows, patterns.starts, patterns.longest_spread});
      table_size = std::max(table_size, patterns.table_size);
    }
    table_ = pitfalls::make_device<uint4>(table_size);
  }

  // [trial][channel]
  Table<const int> delays() const {
    return Table<const int>(delays_.data().get(), delays_.size() / channels_, channels_);
  }

  // Takes a copy of `spectra`, which is [instant][channel], for series of this many instants.
  void load(Table<const std::uint8_t> spectra, std::size_t instants, cudaStream_t stream) {
    length_ = part_length(instants);
    const dim3 blocks(pitfalls::blocks_for(length_ + sweep_, 32),
                      pitfalls::blocks_for(channels_, 32));
    tuned::transpose<<<blocks, dim3(32, 8), 0, stream>>>(spectra, length_, rows());
    pitfalls::check(cudaGetLastError());
  }

  // Fills `series`, which is [trial][instant], for the batch that begins with `first_trial`.
  void operator()(std::size_t first_trial, Table<unsigned> series, cudaStream_t stream) {
    using pitfalls::blocks_for;
    const Batch& batch = batches_[first_trial / batch_trials];
    const std::size_t trials = series.extent(0);
    const dim3 pattern_blocks(batch.patterns.size(), blocks_for(length_ + batch.longest_spread,
                                                                256 * tuned::lane_entries));
    tuned::add_patterns<<<pattern_blocks, 256, 0, stream>>>(
        rows(), batch.patterns.data().get(), delays_.data().get(), length_, table_.get());
    const Table<const unsigned> starts(batch.starts.data().get(), trials,
                                       batch.starts.size() / trials);
    const dim3 group_blocks(blocks_for(trials, tuned::block_trials), length_ / tuned::warp_entries);
    tuned::add_groups<<<group_blocks, dim3(32, tuned::block_trials), 0, stream>>>(
        table_.get(), starts, length_, series);
    pitfalls::check(cudaGetLastError());
  }

 private:
  struct Batch {
    thrust::device_vector<Pattern> patterns;
    thrust::device_vector<unsigned> starts;
    int longest_spread;
  };

  static std::size_t part_length(std::size_t instants) {
    return std::size_t{pitfalls::blocks_for(instants, tuned::parts * tuned::warp_entries)} *
           tuned::warp_entries;
  }

  Table<uint2> rows() const { return Table<uint2>(rows_.get(), channels_, length_ + sweep_); }

  std::size_t channels_, sweep_;
  thrust::device_vector<int> delays_;
  pitfalls::unique_device<uint2> rows_;
  std::vector<Batch> batches_;
  pitfalls::unique_device<uint4> table_;
  std::size_t length_ = 0;  // of a part
};
