// Scores each trial's series. boxcar.hpp and noise.hpp have the arithmetic.
#pragma once

#include <pitfalls/grid.cuh>
#include <pitfalls/owners.cuh>

#include "boxcar.hpp"
#include "table.cuh"

// A thread takes one channel of one stretch. `spectra` is at the chunk's start.
__global__ void count_live_channels(const std::uint8_t* spectra, int channels, int instants,
                                    int sweep, int* live) {
  const int channel = blockIdx.y * blockDim.x + threadIdx.x, first = blockIdx.x * stretch;
  if (channel >= channels) return;
  const int length = min(stretch, instants - first) + sweep;
  if (has_data(spectra + std::int64_t{first} * channels, channels, channel, length))
    atomicAdd(&live[blockIdx.x], 1);
}

inline constexpr int total_threads = 128;

// Turns a row into running totals. A block takes a row, and a thread a piece of it.
__global__ void make_totals(Table<unsigned> series) {
  __shared__ unsigned pieces[total_threads];
  unsigned* const row = &series(blockIdx.x, 0);
  const int length = series.extent(1), piece = length / total_threads + 1;
  const int first = threadIdx.x * piece, end = min(first + piece, length);
  unsigned sum = 0;
  for (int t = first; t < end; ++t) sum += row[t];
  pieces[threadIdx.x] = sum;
  __syncthreads();

  unsigned total = 0;
  for (unsigned earlier = 0; earlier < threadIdx.x; ++earlier) total += pieces[earlier];
  for (int t = first; t < end; ++t) {
    const unsigned sample = row[t];
    row[t] = total;
    total += sample;
  }
}

// A row for each trial, and a column for each family of each run. A boxcar is written only for a
// hit.
struct Scores {
  Table<float> snr;
  Table<Boxcar> boxcars;
};

// A thread takes one glance at one trial, and scores its runs if it sees anything.
__global__ void score_boxcars(Table<const unsigned> totals, int channels, const int* live,
                              int earliest, int instants, float threshold, Scores scores) {
  const int trial = blockIdx.y, first = (blockIdx.x * blockDim.x + threadIdx.x) * glance;
  if (first >= instants) return;
  const Series series{&totals(trial, context), channels, earliest, instants};
  const float pure = pure_noise(live[first / stretch]);
  if (!worth_scoring(series, first, pure, threshold)) return;
  for (int t = first; t < min(first + glance, instants); t += run_length) {
    for (int family = 0; family < families; ++family) {
      const Boxcar best = best_boxcar(series, t, family, pure, threshold);
      if (best.snr == 0) continue;
      const int column = t / run_length * families + family;
      scores.snr(trial, column) = best.snr;
      scores.boxcars(trial, column) = best;
    }
  }
}

class Scorer {
 public:
  Scorer(const Plan& plan, std::size_t most_trials, std::size_t most_instants, float threshold)
      : channels_(static_cast<int>(plan.channels)),
        sweep_(static_cast<int>(plan.longest_sweep())),
        threshold_(threshold),
        live_(pitfalls::make_device<int>(pitfalls::blocks_for(most_instants, stretch))),
        snr_(pitfalls::make_device<float>(most_trials * columns_for(most_instants))),
        boxcars_(pitfalls::make_device<Boxcar>(most_trials * columns_for(most_instants))) {}

  static std::size_t columns_for(std::size_t instants) {
    return std::size_t{pitfalls::blocks_for(instants, run_length)} * families;
  }

  // Call this for each chunk, before scoring its trials. It begins at sample `start`, at `spectra`.
  void begin(const std::uint8_t* spectra, std::int64_t start, int instants, cudaStream_t stream) {
    earliest_ = start == 0 ? 0 : -widest;
    instants_ = instants;
    const dim3 blocks(pitfalls::blocks_for(instants, stretch), pitfalls::blocks_for(channels_, 64));
    pitfalls::check(cudaMemsetAsync(live_.get(), 0, blocks.x * sizeof(int), stream));
    count_live_channels<<<blocks, 64, 0, stream>>>(spectra, channels_, instants, sweep_,
                                                   live_.get());
    pitfalls::check(cudaGetLastError());
  }

  // `series` is [trial][instant], with the context on each side of the chunk. It is used up.
  Scores operator()(Table<unsigned> series, cudaStream_t stream) {
    const std::size_t trials = series.extent(0), columns = columns_for(instants_);
    const Scores scores{Table<float>(snr_.get(), trials, columns),
                        Table<Boxcar>(boxcars_.get(), trials, columns)};
    pitfalls::check(cudaMemsetAsync(snr_.get(), 0, scores.snr.size() * sizeof(float), stream));
    make_totals<<<trials, total_threads, 0, stream>>>(series);
    const dim3 blocks(pitfalls::blocks_for(instants_, 128 * glance), trials);
    score_boxcars<<<blocks, 128, 0, stream>>>(series, channels_, live_.get(), earliest_, instants_,
                                              threshold_, scores);
    pitfalls::check(cudaGetLastError());
    return scores;
  }

 private:
  int channels_, sweep_;
  float threshold_;
  pitfalls::unique_device<int> live_;
  pitfalls::unique_device<float> snr_;
  pitfalls::unique_device<Boxcar> boxcars_;
  int earliest_ = 0, instants_ = 0;
};
