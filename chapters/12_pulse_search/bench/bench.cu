// Dedispersion alone, and the whole pipeline from a cached file.
#include <course/compare.hpp>
#include <course/gpu_bench.cuh>

#include <filesystem>
#include <fstream>

#include "filterbank/reader.hpp"
#include "filterbank/writer.hpp"
#include "search/pipeline.cuh"
#include "synthetic.hpp"

using namespace course::bench;

namespace {

constexpr std::size_t channels = 1024, instants = 1 << 18;
constexpr double sample_seconds = 256e-6;

// What the chapter's opening program does: a thread for each sum.
__global__ void add_along_tracks(Table<const std::uint8_t> spectra, Table<const int> delays,
                                 Table<unsigned> series) {
  const std::size_t t = pitfalls::thread_index(), trial = blockIdx.y;
  if (t >= series.extent(1)) return;
  unsigned sum = 0;
  for (std::size_t c = 0; c < spectra.extent(1); ++c) sum += spectra(t + delays(trial, c), c);
  series(trial, t) = sum;
}

// Checks a scattered sample of the sums against their definition.
course::Outcome check_series(Table<const std::uint8_t> spectra, Table<const int> delays,
                             Table<unsigned> series) {
  return course::verify(1 << 18, [=] __device__(std::size_t t) {
    const std::size_t trial = course::scramble(t) % series.extent(0);
    unsigned sum = 0;
    for (std::size_t c = 0; c < channels; ++c) sum += spectra(t + delays(trial, c), c);
    return series(trial, t) == sum;
  });
}

void time_dedispersion(const Suite& suite, const char* step, double dm_max) {
  const std::string name =
      std::string("Dedisperse 2^18 samples of 1,024 channels, 800 trials, DM step ") + step;
  if (!suite.wants(name)) return;
  const Plan plan(synthetic(2 * instants, channels, sample_seconds, 1, {}),
                  {.dm_max = dm_max, .trials = 800});
  const Buffer<std::uint8_t> input((instants + plan.longest_sweep()) * channels);
  const Buffer<unsigned> output(plan.trials() * instants);
  course::for_each_index(input.span.size(), [bytes = input.span] __device__(std::size_t i) {
    bytes[i] = course::scramble(i);
  });
  const Table<const std::uint8_t> spectra(input.span.data(), input.span.size() / channels,
                                          channels);
  const Table<unsigned> series(output.span.data(), plan.trials(), instants);

  Dedisperser dedisperser(plan, instants);
  const auto plain = [&] {
    const dim3 blocks(pitfalls::blocks_for(instants, 256), plan.trials());
    add_along_tracks<<<blocks, 256>>>(spectra, dedisperser.delays(), series);
  };
  const auto tuned = [&] {
    dedisperser.load(spectra, instants, nullptr);
    dedisperser(0, series, nullptr);
  };
  const auto check = [&] { return check_series(spectra, dedisperser.delays(), series); };
  const auto clear =
      first_run_only([&] { cudaMemset(series.data_handle(), 0, output.span.size_bytes()); });
  suite.time(name,
             {floors(input.span.size_bytes(), output.span.size_bytes()).front(),
              {Role::step, "a thread for each sum", plain, check, clear},
              {Role::ours, "shared patterns", tuned, check, clear}},
             {{"shared patterns", millisecond, 11}});
}

// The same samples as whole numbers of 16 bits, or as floats.
template <class Sample>
Recording widened(const Recording& bytes) {
  Recording wide = bytes;
  wide.format.bits = 8 * sizeof(Sample);
  wide.read = [bytes](std::size_t first, std::span<std::byte> out) {
    const std::vector<std::byte> stored =
        bytes.stored(first, out.size() / sizeof(Sample) / bytes.channels());
    std::ranges::transform(stored, reinterpret_cast<Sample*>(out.data()), [](std::byte value) {
      return static_cast<Sample>(200 * static_cast<int>(value));
    });
  };
  return wide;
}

// Everything but start-up: reading, cleaning, searching and judging the hits.
void time_pipeline(const Suite& suite, const Recording& made, double times_real_time) {
  const std::string name = "Search a cached " + std::to_string(made.format.bits) + "-bit file of " +
                           std::to_string(std::lround(made.samples * made.sample_seconds)) +
                           " s: " + course::with_commas(made.channels()) + " channels, 800 trials";
  if (!suite.wants(name)) return;
  const filterbank::TemporaryFile file(filterbank::stored(made));
  const Recording recording = filterbank::open(file.path);
  const auto pinned =
      pitfalls::make_pinned<std::byte>(Options().chunk * recording.spectrum_bytes());
  const auto read_alone = [&] {
    for (std::size_t first = 0; first < recording.samples; first += Options().chunk) {
      const std::size_t count = std::min(Options().chunk, recording.samples - first);
      recording.read(first, {pinned.get(), count * recording.spectrum_bytes()});
    }
  };
  std::optional<Pipeline<>> pipeline;
  std::vector<Hit> found;
  const auto check = [&] {
    return course::compare(std::vector<std::int64_t>{std::ssize(found), found.at(0).trial},
                           std::vector<std::int64_t>{1, 500});
  };
  const double budget = 1000 * recording.samples * recording.sample_seconds / times_real_time;
  suite.time(name,
             {{Role::floor, "reading the file", read_alone},
              {Role::ours, "pipeline", [&] { found = pipeline->run().candidates; }, check,
               [&] { pipeline.emplace(recording, Options{.trials = 800}); }}},
             {{"pipeline", millisecond, budget}});
}

void jobs(const Suite& suite) {
  if (suite.sweep()) return;
  time_dedispersion(suite, "0.125", 799 * 0.125);
  time_dedispersion(suite, "1", 799);
  const Recording bytes = synthetic(instants, channels, sample_seconds, 1, {{100'000, 500, 4, 3}});
  time_pipeline(suite, bytes, 1000);
  time_pipeline(suite, widened<std::uint16_t>(bytes), 500);
  time_pipeline(suite, widened<float>(bytes), 500);
  time_pipeline(suite, widened<float>(synthetic(150'001, 1500, 400e-6, 2, {{70'000, 500, 2, 4}})),
                500);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, COURSE_CHAPTER, on_gpu, jobs); }
