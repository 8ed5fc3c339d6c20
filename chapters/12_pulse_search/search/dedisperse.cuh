// Dedispersion: each trial adds up the cleaned bytes along its track, with few loads.
//
// Time is cut into 8 equal parts, which lie side by side: entry t of a row holds instant t of every
// part. A delay then moves by whole entries, so every load is wide and aligned, and one addition
// serves four parts. Trials also share partial sums: see patterns.hpp.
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

using Word = unsigned long long;  // 8 bytes, 4 sums of 16 bits, or 2 sums of 32

// From [instant][channel] to [channel][entry], through shared memory so that both sides coalesce.
__global__ void transpose(Table<const std::uint8_t> spectra, std::size_t part_length,
                          Table<Word> rows) {
  __shared__ Word tile[32][33];
  const std::size_t first_entry = 32 * std::size_t{blockIdx.x}, first_channel = 32 * blockIdx.y;
  for (unsigned y = threadIdx.y; y < 32; y += blockDim.y) {
    Word bytes = 0;
#pragma unroll
    for (int part = 0; part < parts; ++part) {
      const std::size_t t = part * part_length + first_entry + y, c = first_channel + threadIdx.x;
      if (t < spectra.extent(0) && c < spectra.extent(1)) bytes |= Word{spectra(t, c)} << 8 * part;
    }
    tile[y][threadIdx.x] = bytes;
  }
  __syncthreads();
  for (unsigned y = threadIdx.y; y < 32; y += blockDim.y) {
    const std::size_t entry = first_entry + threadIdx.x, c = first_channel + y;
    if (entry < rows.extent(1) && c < rows.extent(0)) rows(c, entry) = tile[threadIdx.x][y];
  }
}

// An entry of the table holds 16 bits for each part: x has the even parts, and y the odd ones.
using Entry = ulonglong2;

__device__ inline void operator+=(Entry& a, Entry b) { a = {a.x + b.x, a.y + b.y}; }

__global__ void add_patterns(Table<const Word> rows, const Pattern* patterns, const int* delays,
                             unsigned part_length, Entry* table) {
  constexpr Word even_bytes = 0x00FF00FF00FF00FF;
  const Pattern pattern = patterns[blockIdx.x];
  const unsigned first = blockIdx.y * blockDim.x * lane_entries + threadIdx.x,
                 end = part_length + pattern.spread;
  if (first >= end) return;
  Entry sums[lane_entries] = {};
#pragma unroll 4
  for (int c = 0; c < pattern.channels; ++c) {
    const Word* row = &rows(pattern.first_channel + c, delays[pattern.delays + c]);
#pragma unroll
    for (int k = 0; k < lane_entries; ++k) {
      const Word bytes = row[min(first + k * blockDim.x, end - 1)];
      sums[k] += {bytes & even_bytes, bytes >> 8 & even_bytes};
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
    add_groups(const Entry* __restrict__ table, Table<const unsigned> starts,
               std::size_t part_length, Table<unsigned> series) {
  constexpr Word low_halves = 0x0000FFFF0000FFFF;
  const std::size_t trial = blockIdx.x * block_trials + threadIdx.y,
                    first = blockIdx.y * warp_entries + threadIdx.x;
  if (trial >= series.extent(0)) return;
  // The sums in `all` run into each other, but taking away the high halves leaves the low ones.
  Entry all[lane_entries] = {}, high[lane_entries] = {};
  for (std::size_t group = 0; group < starts.extent(1); group += group_batch) {
    const uint4 at = *reinterpret_cast<const uint4*>(&starts(trial, group));
#pragma unroll
    for (int k = 0; k < lane_entries; ++k) {
      const Entry* const entries = table + first + 32 * k;
      Entry sum = entries[at.x];
      sum += entries[at.y];
      sum += entries[at.z];
      sum += entries[at.w];
      all[k] += sum;
      high[k] += {sum.x >> 16 & low_halves, sum.y >> 16 & low_halves};
    }
  }
#pragma unroll
  for (int k = 0; k < lane_entries; ++k) {
    const auto store = [&](int part, Word sums) {
      const std::size_t t = part * part_length + first + 32 * k, later = t + 4 * part_length;
      if (t < series.extent(1)) series(trial, t) = static_cast<unsigned>(sums);
      if (later < series.extent(1)) series(trial, later) = static_cast<unsigned>(sums >> 32);
    };
    store(0, all[k].x - (high[k].x << 16));
    store(1, all[k].y - (high[k].y << 16));
    store(2, high[k].x);
    store(3, high[k].y);
  }
}

}  // namespace tuned

class Dedisperser {
 public:
  Dedisperser(const Plan& plan, std::size_t most_instants)
      : channels_(plan.channels),
        sweep_(plan.longest_sweep()),
        delays_(plan.delays),
        rows_(
            pitfalls::make_device<tuned::Word>(channels_ * (part_length(most_instants) + sweep_))) {
    std::size_t table_size = 0;
    for (std::size_t first = 0; first < plan.trials(); first += batch_trials) {
      const Trials trials{first, std::min(batch_trials, plan.trials() - first)};
      const Patterns patterns(plan, trials, part_length(most_instants));
      batches_.push_back({patterns.rows, patterns.starts, patterns.longest_spread});
      table_size = std::max(table_size, patterns.table_size);
    }
    table_ = pitfalls::make_device<tuned::Entry>(table_size);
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

  Table<tuned::Word> rows() const {
    return Table<tuned::Word>(rows_.get(), channels_, length_ + sweep_);
  }

  std::size_t channels_, sweep_;
  thrust::device_vector<int> delays_;
  pitfalls::unique_device<tuned::Word> rows_;
  std::vector<Batch> batches_;
  pitfalls::unique_device<tuned::Entry> table_;
  std::size_t length_ = 0;  // of a part
};
