#include <course/chapter.hpp>

#include "broken.cuh"
#include "fixed.cuh"
#include "naive.cuh"
#include "reference.hpp"
#include "search/pipeline.cuh"
#include "synthetic.hpp"

Findings search(const Recording& recording, const Options& options, const Progress& progress) {
  cudaGetLastError();  // An error from before is the caller's, and no reason to stop (chapter 1).
  return Pipeline(recording, options).run(progress);
}

namespace {

// For the small search of broken.cu or fixed.cu.
course::Run sums_tracks(std::vector<int> (*function)(const std::vector<int>&)) {
  return [=](const course::Input& input) {
    const auto recording = course::random_values<int>(input.size * fixed::channels, input.seed);
    return course::compare(function(recording),
                           reference::track_sums(recording, fixed::channels, fixed::trials));
  };
}

// Interference, a pulse soon after it, and a pulse whose sweep crosses from the first chunk into
// the second. The first and last pulses each lie at the start of a chunk.
Recording planted(std::size_t samples, std::uint64_t seed) {
  return synthetic(samples, 32, 0.002, seed,
                   {{50, 350, 8, 10},
                    {700, 0, 100, 20},
                    {1300, 30, 2, 20},
                    {1900, 600, 4, 15},
                    {2400, 60, 1, 30}});
}

std::vector<std::string> described(const std::vector<Hit>& hits) {
  std::vector<std::string> lines;
  for (const Hit& hit : hits)
    lines.push_back("DM " + std::to_string(hit.trial) + " at sample " + std::to_string(hit.sample) +
                    ", width " + std::to_string(hit.width));
  return lines;
}

// The first of `all` that is not in `some`, after this verb; or nothing.
std::string first_missing(const std::string& verb, const std::vector<Hit>& all,
                          const std::vector<Hit>& some) {
  const std::vector<std::string> present = described(some);
  for (const std::string& hit : described(all)) {
    if (std::ranges::count(present, hit) == 0) return "; " + verb + " " + hit;
  }
  return "";
}

std::vector<float> strengths(const std::vector<Hit>& hits) {
  std::vector<float> snr;
  for (const Hit& hit : hits) snr.push_back(hit.snr);
  return snr;
}

// Names a candidate that only one of the two has. Failing that, compares them in full.
course::Outcome compare_candidates(const std::vector<Hit>& got, const std::vector<Hit>& want) {
  const std::string count = std::to_string(got.size()) + " candidates";
  const std::string differences =
      first_missing("lost", want, got) + first_missing("invented", got, want);
  if (!differences.empty()) {
    return {course::Verdict::wrong, count + ", want " + std::to_string(want.size()) + differences};
  }
  course::Outcome outcome = course::compare(strengths(got), strengths(want), 1e-5);
  if (outcome.ok()) outcome.detail = count + ", as on the host";
  return outcome;
}

template <class Stages>
course::Outcome searches(const course::Input& input) {
  constexpr std::size_t longer_than_the_sweep = 700;
  const Recording recording = planted(std::max(input.size, longer_than_the_sweep), input.seed);
  const Options options{.trials = 800, .chunk = 2048};
  return compare_candidates(Pipeline<Stages>(recording, options).run().candidates,
                            reference::search(recording, options).candidates);
}

}  // namespace

course::Chapter course::chapter() {
  const std::vector<Step> steps{
      {Kind::broken, "no-overlap", sums_tracks(broken::search), hidden_by::size, {8, 16}},
      {Kind::corrected,
       "with-overlap",
       sums_tracks(fixed::search),
       "the small search",
       {8, 16, 1001}},
      {Kind::broken, "careless-overlap", searches<naive::CarelessOverlap>, hidden_by::size},
      {Kind::broken, "trusted-maximum", searches<naive::TrustedMaximum>, hidden_by::size},
      {Kind::corrected, "pipeline", searches<corrected::Stages>, ""},
  };
  return {
      .id = COURSE_CHAPTER,
      .title = "Pulse search",
      .situation = "Search a made-up recording at 800 DMs for four pulses and some interference.",
      .sizes = {4800},
      .bytes_per_item = 400,
      .steps = steps};
}
