// Collects the scores above the threshold in fixed-max arrays (chapter 9).
#pragma once

#include <pitfalls/select.cuh>

#include <algorithm>

#include "boxcar.hpp"
#include "hit.hpp"
#include "table.cuh"

struct Above {
  float threshold;
  __device__ bool operator()(float snr) const { return snr > threshold; }
};

// Packs every row's hits together. A block takes a row, whose hits start at starts[row].
__global__ void describe_hits(Table<const Boxcar> boxcars, Table<const unsigned> columns,
                              const std::size_t* starts, std::int64_t first_sample, int first_trial,
                              Hit* hits) {
  const int row = blockIdx.x;
  for (std::size_t i = threadIdx.x; i < starts[row + 1] - starts[row]; i += blockDim.x) {
    const Boxcar boxcar = boxcars(row, columns(row, i));
    hits[starts[row] + i] = {first_sample + boxcar.start, first_trial + row, boxcar.width,
                             boxcar.snr, boxcar.noise};
  }
}

class HitFinder {
 public:
  HitFinder(std::size_t most_rows, std::size_t most_columns, float threshold)
      : above_{threshold},
        columns_(most_rows * 5),
        counts_(most_rows),
        scratch_(pitfalls::select_scratch_bytes(most_rows * most_columns)) {}

  std::size_t capacity() const { return columns_.size() / counts_.size(); }
  void make_room(std::size_t hits_in_a_row) {
    columns_.resize(counts_.size() * hits_in_a_row);
    pitfalls::check(cudaStreamSynchronize(nullptr));  // which is where the vector does its work
  }

  // Waits for `stream`, and returns the most hits that any row has.
  std::size_t select(Table<const float> snr, cudaStream_t stream) {
    const std::size_t rows = snr.extent(0);
    pitfalls::select_rows(cuda::std::span(snr.data_handle(), snr.size()), above_,
                          pitfalls::view(columns_).first(rows * capacity()),
                          pitfalls::view(counts_).first(rows), pitfalls::view(scratch_), stream);
    pitfalls::check(cudaStreamSynchronize(stream));
    found_ = pitfalls::to_host(counts_);
    found_.resize(rows);
    return *std::max_element(found_.begin(), found_.end());
  }

  // The hits that the last select() had room for. The table starts at this sample and trial.
  void append_kept(Table<const Boxcar> boxcars, std::int64_t first_sample, int first_trial,
                   std::vector<Hit>& hits) {
    std::vector<std::size_t> starts{0};
    for (const std::size_t count : found_)
      starts.push_back(starts.back() + std::min(count, capacity()));
    if (starts.back() == 0) return;
    starts_ = starts;
    hits_.resize(starts.back());
    const Table<const unsigned> columns(columns_.data().get(), found_.size(), capacity());
    describe_hits<<<found_.size(), 32>>>(boxcars, columns, starts_.data().get(), first_sample,
                                         first_trial, hits_.data().get());
    pitfalls::check(cudaGetLastError());
    const std::vector<Hit> kept = pitfalls::to_host(hits_);
    hits.insert(hits.end(), kept.begin(), kept.end());
  }

 private:
  Above above_;
  thrust::device_vector<unsigned> columns_, counts_;
  thrust::device_vector<std::byte> scratch_;
  thrust::device_vector<std::size_t> starts_;
  thrust::device_vector<Hit> hits_;
  std::vector<unsigned> found_;
};
