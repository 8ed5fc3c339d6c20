#include "plot.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "heat_map.hpp"
#include "reference.hpp"
#include "search/bytes.hpp"

namespace {

constexpr int close_up = 64;  // columns in the two close-ups, each as wide as the pulse
constexpr int lead_in = neighbours * segment_length;  // on each side, for the cleaning

// The part of a recording around one pulse, and three pictures of it. Every cell is a
// signal-to-noise ratio. A picture refers to this object, so draw it while this exists.
class Surroundings {
 public:
  Surroundings(const Recording& recording, const Plan& plan, const Hit& pulse)
      : recording_(recording),
        plan_(plan),
        pulse_(pulse),
        channels_(static_cast<int>(plan.channels)),
        bands_(std::min(channels_, 16)),
        margin_(std::max(close_up * pulse.width, plan.sweeps[pulse.trial] / 8)),
        first_(std::max<std::int64_t>(0, pulse.sample - margin_ - lead_in) / segment_length *
               segment_length) {
    const std::int64_t end = pulse.sample + margin_ + plan.sweeps.back() + lead_in;
    count_ = std::min(end, static_cast<std::int64_t>(recording.samples)) - first_;
    spectra_.resize(count_ * plan.channels);
    reference::clean(recording, first_, spectra_);
  }

  HeatMap as_received() const {
    constexpr int columns = 160;
    const std::int64_t start = pulse_.sample - margin_;
    const std::int64_t length = plan_.sweeps[pulse_.trial] + 2 * margin_;
    // A column covers several instants, and shows the strongest.
    const auto cell = [=, this](int column, int row) {
      const Band band = band_at(row);
      const std::int64_t at_top = start - delay(pulse_.trial, (band.first + band.end) / 2);
      double most = 0;
      for (auto t = column * length / columns; t <= (column + 1) * length / columns; ++t) {
        most = std::max(most, snr(pulse_.trial, band, at_top + t));
      }
      return most;
    };
    return {.title = "As received: each band's delay is left in",
            .horizontal = seconds(start, length),
            .vertical = frequencies(),
            .columns = columns,
            .rows = bands_,
            .faintest = 2,
            .brightest = 4.5,
            .cell = cell};
  }

  HeatMap dedispersed(const char* remark) const {
    std::ostringstream title;
    title << "Dedispersed at DM " << plan_.dms[pulse_.trial] << remark;
    const auto cell = [this](int column, int row) {
      return snr(pulse_.trial, band_at(row), close_up_at(column));
    };
    return {.title = title.str(),
            .horizontal = seconds(close_up_at(0), close_up * pulse_.width),
            .vertical = frequencies(),
            .columns = close_up,
            .rows = bands_,
            .faintest = 1,
            .brightest = 4.5,
            .cell = cell};
  }

  HeatMap dm_time_plane() const {
    const auto trials = static_cast<int>(plan_.trials());
    const int rows = std::min(trials, 100);
    const int top_trial = std::clamp(pulse_.trial + rows / 2, rows - 1, trials - 1);
    const auto cell = [=, this](int column, int row) {
      return snr(top_trial - row, {0, channels_}, close_up_at(column));
    };
    return {.title = "The DM-time plane",
            .horizontal = seconds(close_up_at(0), close_up * pulse_.width),
            .vertical = {"DM", plan_.dms[top_trial], plan_.dms[top_trial - rows + 1]},
            .columns = close_up,
            .rows = rows,
            .faintest = 1.5,
            .brightest = std::max(0.6 * pulse_.snr, 6.0),
            .cell = cell};
  }

 private:
  // Some neighbouring channels.
  struct Band {
    int first, end;
  };

  // Row 0 has the highest frequencies, whichever way the channels run.
  Band band_at(int row) const {
    const bool rising = recording_.megahertz.front() < recording_.megahertz.back();
    const int index = rising ? bands_ - 1 - row : row;
    return {index * channels_ / bands_, (index + 1) * channels_ / bands_};
  }

  std::int64_t close_up_at(int column) const {
    return pulse_.sample + (column - close_up / 2) * pulse_.width;
  }

  int delay(int trial, int channel) const { return plan_.delays[trial * plan_.channels + channel]; }

  // Of a boxcar as wide as the pulse, along the trial's track from `start` in the top channel.
  double snr(int trial, Band band, std::int64_t start) const {
    double sum = 0;
    for (int c = band.first; c < band.end; ++c) {
      const std::int64_t from = start - first_ + delay(trial, c);
      const std::int64_t to = std::min(from + pulse_.width, count_);
      for (auto t = std::max<std::int64_t>(from, 0); t < to; ++t)
        sum += spectra_[t * channels_ + c] - clean_zero;
    }
    return sum / clean_deviation / std::sqrt(pulse_.width * (band.end - band.first));
  }

  Axis seconds(std::int64_t start, std::int64_t length) const {
    return {"time (s)", static_cast<double>(start) * recording_.sample_seconds,
            static_cast<double>(start + length) * recording_.sample_seconds};
  }

  Axis frequencies() const {
    const auto [bottom, top] = std::ranges::minmax(recording_.megahertz);
    return {"frequency (MHz)", top, bottom};
  }

  const Recording& recording_;
  const Plan& plan_;
  Hit pulse_;
  int channels_;
  int bands_;
  std::int64_t margin_;  // samples shown before and after the sweep
  std::int64_t first_;   // the sample at which spectra_ starts
  std::int64_t count_ = 0;
  std::vector<std::uint8_t> spectra_;  // cleaned
};

}  // namespace

std::string plot(const Recording& recording, const Plan& plan, const std::vector<Hit>& candidates) {
  const Hit nothing{
      .sample = 0, .trial = static_cast<int>(plan.trials() / 2), .width = 2, .snr = 0, .noise = 0};
  const Surroundings around(recording, plan, candidates.empty() ? nothing : candidates.front());
  const char* remark = candidates.empty() ? " (no candidate)" : "";
  return to_svg({around.as_received(), around.dedispersed(remark), around.dm_time_plane()});
}
