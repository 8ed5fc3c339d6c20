// The search: a recording of any length goes through a window of fixed size, a chunk at a time.
//
//   | context |---- chunk ----| context | sweep |     what the next window needs too is the
//                   | context |---- chunk ----|...    overlap, which moves to the front
#pragma once

#include "clean.cuh"
#include "dedisperse.cuh"
#include "feed.cuh"
#include "score.cuh"
#include "search.hpp"
#include "slices.cuh"
#include "stages.cuh"

template <class Stages = corrected::Stages>
class Pipeline {
 public:
  Pipeline(const Recording& recording, const Options& options)
      : samples_(static_cast<std::int64_t>(recording.samples)),
        plan_(recording, options),
        chunk_(rounded_up(std::min(options.chunk, recording.samples), stretch)),
        feed_(recording, most_fetched_),
        scorer_(plan_, most_trials_, chunk_, options.threshold),
        finder_(most_trials_, Scorer::columns_for(chunk_), options.threshold),
        clusters_(plan_, options.threshold) {}

  // Call it once.
  Findings run(const Progress& progress = {}) {
    const cudaStream_t stream = stream_.get();
    pitfalls::check(cudaDeviceSynchronize());  // the members were filled on the default stream
    fetch(0);
    for (std::int64_t start = 0; start < samples_; start += chunk_) {
      const std::int64_t end = std::min(start + chunk_, samples_);
      if (start > 0) {
        Stages::keep_overlap(cuda::std::span(window_.get(), window_size_), chunk_, plan_.channels,
                             pitfalls::view(scratch_), stream);
      }
      fill_window(start);
      const std::vector<Hit> peaks = strongest_nearby(plan_, find_hits(start, end));
      clusters_.add(peaks, slice(peaks, spectrum(start, start), start, dedisperser_.delays()), end);
      if (progress) progress(end);
    }
    return {clusters_.finish(), cleaner_.flagged(), clusters_.transmitters()};
  }

 private:
  static std::int64_t rounded_up(std::size_t count, int unit) {
    return std::int64_t{pitfalls::blocks_for(count, unit)} * unit;
  }

  // Of sample `t`, in the window of the chunk that begins at `start`.
  std::uint8_t* spectrum(std::int64_t start, std::int64_t t) const {
    return window_.get() + (t - start + context) * plan_.channels;
  }

  // The samples that a window needs, and the one before it did not have. There may be none.
  std::pair<std::int64_t, std::int64_t> fresh(std::int64_t start) const {
    const std::int64_t kept_until = start - context + overlap_;
    return {start == 0 ? 0 : kept_until, std::min(kept_until + chunk_, samples_)};
  }

  void fetch(std::int64_t start) {
    const auto [first, end] = fresh(start);
    if (first < end) feed_.fetch(first - Cleaner::margin, end + Cleaner::margin);
  }

  // Before the recording and after it, the window holds the byte for no data.
  void fill_window(std::int64_t start) {
    const std::size_t kept = start == 0 ? 0 : overlap_ * plan_.channels;
    pitfalls::check(
        cudaMemsetAsync(window_.get() + kept, clean_zero, window_size_ - kept, stream_.get()));
    const auto samples = fresh(start);
    if (samples.first >= samples.second) return;
    feed_.deliver(stream_.get(), [&](Spectra spectra) {
      cleaner_(spectra, samples.first, samples.second, spectrum(start, samples.first),
               stream_.get());
    });
  }

  // The trials go a batch at a time, so thousands of them need little more memory than hundreds.
  std::vector<Hit> find_hits(std::int64_t start, std::int64_t end) {
    const cudaStream_t stream = stream_.get();
    const std::size_t length = context + (end - start) + context;
    dedisperser_.load(Table<const std::uint8_t>(window_.get(), chunk_ + overlap_, plan_.channels),
                      length, stream);
    scorer_.begin(spectrum(start, start), start, static_cast<int>(end - start), stream);
    std::vector<Hit> hits;
    for (std::size_t first = 0; first < plan_.trials(); first += batch_trials) {
      const Table<unsigned> series(series_.get(), std::min(batch_trials, plan_.trials() - first),
                                   length);
      dedisperser_(first, series, stream);
      const Scores scores = scorer_(series, stream);
      if (first == 0) fetch(start + chunk_);  // while the device is busy
      Stages::find_hits(finder_, scores.snr, stream);
      finder_.append_kept(scores.boxcars, start, static_cast<int>(first), hits);
    }
    return hits;
  }

  std::int64_t samples_;
  Plan plan_;
  std::int64_t chunk_, overlap_ = rounded_up(plan_.overlap(), segment_length);  // in spectra
  std::size_t window_size_ = (chunk_ + overlap_) * plan_.channels;
  std::size_t most_fetched_ = std::min(samples_, chunk_ + overlap_ + 2 * Cleaner::margin);
  std::size_t most_trials_ = std::min(batch_trials, plan_.trials());
  std::size_t longest_series_ = context + chunk_ + context;

  Feed feed_;
  Cleaner cleaner_{most_fetched_, plan_.channels};
  Dedisperser dedisperser_{plan_, longest_series_};
  Scorer scorer_;
  HitFinder finder_;
  Clusters clusters_;
  pitfalls::unique_stream stream_ = pitfalls::make_stream();
  pitfalls::unique_device<std::uint8_t> window_ = pitfalls::make_device<std::uint8_t>(window_size_);
  pitfalls::unique_device<unsigned> series_ =
      pitfalls::make_device<unsigned>(most_trials_ * longest_series_);
  thrust::device_vector<std::byte> scratch_ =
      thrust::device_vector<std::byte>(pitfalls::shift_scratch_bytes<std::uint8_t>(window_size_));
};
