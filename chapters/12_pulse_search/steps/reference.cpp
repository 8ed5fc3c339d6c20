#include "reference.hpp"

#include <algorithm>
#include <numeric>

#include "search/boxcar.hpp"
#include "search/slices.hpp"

namespace reference {
namespace {

// For each stretch.
std::vector<float> least_noise(const std::uint8_t* spectra, std::size_t samples, const Plan& plan) {
  const auto channels = static_cast<std::int64_t>(plan.channels);
  std::vector<float> noise;
  for (std::size_t first = 0; first < samples; first += stretch) {
    const std::size_t instants =
        std::min<std::size_t>(stretch, samples - first) + plan.longest_sweep();
    int live = 0;
    for (std::int64_t c = 0; c < channels; ++c)
      live +=
          has_data(spectra + first * channels, channels, c, static_cast<std::int64_t>(instants));
    noise.push_back(pure_noise(live));
  }
  return noise;
}

// [peak][slice]
std::vector<float> slices(const std::vector<Hit>& peaks, const std::uint8_t* spectra,
                          const Plan& plan) {
  const auto channels = static_cast<std::int64_t>(plan.channels);
  std::vector<float> snr;
  for (const Hit& peak : peaks) {
    for (int slice = 0; slice < slices_of(channels); ++slice)
      snr.push_back(slice_snr(slice, peak, spectra + peak.sample * channels,
                              plan.delays_of(peak.trial), channels));
  }
  return snr;
}

}  // namespace

std::vector<int> track_sums(const std::vector<int>& recording, int channels, int trials) {
  const int length = static_cast<int>(recording.size()) / channels;
  std::vector<int> sums(length * trials);
  for (int t = 0; t < length; ++t) {
    for (int trial = 0; trial < trials; ++trial) {
      for (int c = 0; c < channels && t + trial * c < length; ++c) {
        sums[t * trials + trial] += recording[(t + trial * c) * channels + c];
      }
    }
  }
  return sums;
}

std::size_t clean(const Recording& recording, std::size_t first, std::span<std::uint8_t> out) {
  const auto channels = static_cast<std::int64_t>(recording.channels());
  const std::int64_t count = std::ssize(out) / channels;
  const std::vector<std::byte> stored = recording.stored(first, count);
  const Spectra spectra{stored.data(), recording.format, static_cast<std::int64_t>(first), count,
                        channels};
  std::vector<std::uint8_t> blank(count);
  for (std::int64_t t = 0; t < count; ++t) blank[t] = is_blank(spectra, t);

  const std::int64_t length = spectra.segments();
  std::vector<Segment> segments(length);
  std::vector<Level> levels(length);
  std::size_t flagged = 0;
  for (std::int64_t c = 0; c < channels; ++c) {
    for (std::int64_t s = 0; s < length; ++s)
      segments[s] = measure_segment(spectra, blank.data(), s, c);
    for (std::int64_t s = 0; s < length; ++s)
      levels[s] = fit_level({segments.data(), length, 1}, s);
    for (std::int64_t s = 0; s < length; ++s) {
      flagged += clean_segment(spectra, blank.data(), {levels.data(), length, 1}, segments[s], s, c,
                               &out[s * segment_length * channels]);
    }
  }
  return flagged;
}

std::vector<unsigned> dedisperse(const std::vector<std::uint8_t>& spectra, const Plan& plan,
                                 std::size_t trial) {
  const int* delays = plan.delays_of(trial);
  std::vector<unsigned> series(spectra.size() / plan.channels - plan.longest_sweep());
  for (std::size_t t = 0; t < series.size(); ++t) {
    unsigned sum = 0;
    for (std::size_t c = 0; c < plan.channels; ++c)
      sum += spectra[(t + delays[c]) * plan.channels + c];
    series[t] = sum;
  }
  return series;
}

Findings search(const Recording& recording, const Options& options) {
  const Plan plan(recording, options);
  const std::size_t samples = recording.samples, channels = plan.channels;

  // There is no data before the recording or after it.
  std::vector<std::uint8_t> padded((samples + plan.overlap()) * channels, clean_zero);
  const std::span<std::uint8_t> spectra(&padded[context * channels], samples * channels);
  const std::size_t flagged = clean(recording, 0, spectra);
  const std::vector<float> noise = least_noise(spectra.data(), samples, plan);

  std::vector<Hit> hits;
  for (int trial = 0; trial < static_cast<int>(plan.trials()); ++trial) {
    std::vector<unsigned> totals = dedisperse(padded, plan, trial);
    std::exclusive_scan(totals.begin(), totals.end(), totals.begin(), 0U);
    const Series series{&totals[context], static_cast<std::int64_t>(channels), 0,
                        static_cast<int>(samples)};
    bool worth_it = false;
    for (int t = 0; t < static_cast<int>(samples); t += run_length) {
      const float pure = noise[t / stretch];
      if (t % glance == 0) worth_it = worth_scoring(series, t, pure, options.threshold);
      if (!worth_it) continue;
      for (int family = 0; family < families; ++family) {
        const Boxcar best = best_boxcar(series, t, family, pure, options.threshold);
        if (best.snr > 0) hits.push_back({best.start, trial, best.width, best.snr, best.noise});
      }
    }
  }
  const std::vector<Hit> peaks = strongest_nearby(plan, hits);
  Clusters clusters(plan, options.threshold);
  clusters.add(peaks, slices(peaks, spectra.data(), plan), static_cast<std::int64_t>(samples));
  return {clusters.finish(), flagged, clusters.transmitters()};
}

}  // namespace reference
