#include "support/testing.hpp"

#include <course/device.hpp>

#include "filterbank/reader.hpp"
#include "main.cu"
#include "support/finding_pulses.hpp"

using testing::Sky;

namespace {

constexpr Options few_trials{.dm_max = 390, .trials = 40, .chunk = 2048};
constexpr testing::Size small{32, 30, {.dm_max = 60}}, full{64, 300, {}};

std::vector<std::uint8_t> bytes_of(const Recording& recording) {
  std::vector<std::uint8_t> bytes(recording.samples * recording.channels());
  recording.read(0, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

// [trial][instant], of the bytes as they are stored.
std::vector<unsigned> dedispersed(const Recording& recording, const Plan& plan) {
  const std::size_t samples = recording.samples;
  const thrust::device_vector<std::uint8_t> spectra(bytes_of(recording));
  thrust::device_vector<unsigned> series(plan.trials() * samples);
  Dedisperser dedisperser(plan, samples);
  dedisperser.load(Table<const std::uint8_t>(spectra.data().get(), samples, plan.channels), samples,
                   nullptr);
  for (std::size_t first = 0; first < plan.trials(); first += batch_trials) {
    const std::size_t trials = std::min(batch_trials, plan.trials() - first);
    dedisperser(first, Table<unsigned>(series.data().get() + first * samples, trials, samples),
                nullptr);
  }
  return pitfalls::to_host(series);
}

void check_sums(const Recording& recording, const Options& options) {
  const Plan plan(recording, options);
  const std::vector<std::uint8_t> spectra = bytes_of(recording);
  const std::vector<unsigned> all = dedispersed(recording, plan);
  for (std::size_t trial = 0; trial < plan.trials(); ++trial) {
    const std::vector<unsigned> wanted = reference::dedisperse(spectra, plan, trial);
    CHECK_SAME(std::span(all).subspan(trial * recording.samples, wanted.size()), wanted);
  }
}

bool found(const Findings& findings, std::int64_t sample, int trial) {
  return std::ranges::any_of(findings.candidates, [&](const Hit& hit) {
    return std::abs(hit.sample - sample) <= 3 && std::abs(hit.trial - trial) <= 1;
  });
}

void check_any_chunk(const Recording& recording, Options options) {
  const Findings wanted = reference::search(recording, options);
  CHECK(!wanted.candidates.empty());
  for (const std::size_t chunk : {1, 4096, 100'000}) {
    options.chunk = chunk;
    const Findings got = search(recording, options);
    const course::Outcome outcome = compare_candidates(got.candidates, wanted.candidates);
    CHECK_MESSAGE(outcome.ok(), "in chunks of ", chunk, ": ", outcome.detail);
    CHECK(got.flagged == wanted.flagged);
  }
}

// The CPU backend has time for only the trials near the burst.
void check_real_burst(const Recording& recording, const Options& near_it, std::size_t others = 0) {
  const Options options = course::backend() == "cpu" ? near_it : Options();
  const std::vector<Hit> candidates = search(recording, options).candidates;
  REQUIRE(!candidates.empty());
  CHECK(candidates.size() <= 1 + others);
  const Hit burst = candidates.back();
  CHECK(std::abs(burst.sample * recording.sample_seconds - 2.029) <= 0.005);
  CHECK(std::abs(Plan(recording, options).dms[burst.trial] - 475) <= 5);
  CHECK(burst.snr >= 14);
}

}  // namespace

TEST_CASE("the small search gives the host's sums at any length") {
  for (const std::size_t length : testing::sizes(1025)) {
    CHECK_MESSAGE(sums_tracks(fixed::search)({length, length + 1}).ok(), "at length ", length);
  }
}

TEST_CASE("the dedispersed sums are exact") {
  const std::pair<int, int> shapes[] = {{500, 2}, {1023, 33}, {1025, 70}, {2049, 17}};
  for (const auto& [samples, channels] : shapes) {
    Recording recording = synthetic(samples, channels, 0.002, samples, {});
    if (channels == 33) std::ranges::reverse(recording.megahertz);
    check_sums(recording, few_trials);
  }
}

TEST_CASE("sums past 16 bits, with large groups of channels") {
  check_sums(synthetic(300, 1000, 0.002, 1, {{100, 0, 9, 255}}), {.dm_max = 3, .trials = 70});
}

TEST_CASE("more trials than a batch") {
  const Recording recording = synthetic(500, 8, 0.002, 1, {{100, 380, 1, 100}});
  const Options options{.dm_max = 390, .trials = batch_trials + 70};
  check_sums(recording, options);
  const std::vector<Hit> candidates = search(recording, options).candidates;
  REQUIRE(candidates.size() == 1);
  CHECK(std::abs(Plan(recording, options).dms[candidates[0].trial] - 380) < 2);
}

TEST_CASE("the candidates are the host's, whatever the chunk size") {
  for (const std::size_t samples : {403, 2047, 4097, 9001}) {
    CAPTURE(samples);
    check_any_chunk(planted(samples, samples), few_trials);
  }
}

TEST_CASE("nor do blanks, steps and wide pulses at a chunk's edge make it matter") {
  Sky sky({16}, 9001, 1);
  for (const testing::Planted pulse :
       std::vector<testing::Planted>{{1900, 100, 256, 60}, {4095, 200, 1, 30}, {6100, 0, 90, 200}})
    sky.plant(pulse);
  sky.change(0, sky.samples,
             [](double v, int t, int) { return v + std::sin(t / 700.0) + (t > 8190 ? 5 : 0); });
  sky.change(3700, 4000, [](double, int, int) { return testing::stored_as_zero; });
  sky.change(2000, 7000, [](double v, int, int c) { return c == 3 ? NAN : v; });
  check_any_chunk(sky.stored(), few_trials);
}

TEST_CASE("each planted pulse is one candidate, at any place in a chunk") {
  const std::vector<Pulse> pulses{{0, 100, 2, 25},
                                  {1950, 300, 2, 25},
                                  {4095, 200, 4, 20},
                                  {6144, 390, 1, 35},
                                  {8990, 0, 2, 25}};
  const Findings findings = search(synthetic(9000, 32, 0.002, 7, pulses), few_trials);
  CHECK(findings.candidates.size() == pulses.size());
  for (const Pulse& pulse : pulses)
    CHECK(found(findings, pulse.sample, static_cast<int>(pulse.dm / 10)));
}

TEST_CASE("interference that overflows a row hides no later pulse") {
  const Recording recording = synthetic(5000, 32, 0.002, 3, {{300, 0, 100, 60}, {1500, 50, 2, 20}});
  CHECK(found(search(recording, few_trials), 1500, 5));
  CHECK_FALSE(found(Pipeline<naive::TrustedMaximum>(recording, few_trials).run(), 1500, 5));
}

TEST_CASE("interference that is smeared over half a stretch hides no pulse in the other half") {
  const Recording recording =
      synthetic(5000, 32, 0.002, 4, {{300, 0, 700, 60}, {1600, 380, 2, 15}});
  CHECK(found(search(recording, few_trials), 1600, 38));
}

TEST_CASE("a pulse that ends before some interference begins is not taken for its echo") {
  const Recording recording =
      synthetic(5000, 32, 0.002, 4, {{1000, 150, 2, 20}, {1140, 0, 200, 120}});
  CHECK(found(search(recording, few_trials), 1000, 15));
}

TEST_CASE("pure noise gives no candidates, and none of it is flagged") {
  const Findings findings = search(Sky({16}, 30'000, 5).stored(), {.dm_max = 100});
  CHECK(findings.candidates.empty());
  CHECK(findings.flagged == 0);
}

TEST_CASE("a dead receiver gives no candidates, and all of it is flagged") {
  const Findings findings = search(Sky({16}, 3000, 5).stored(8, 7, 0), few_trials);
  CHECK(findings.candidates.empty());
  CHECK(findings.flagged == 16 * 3000);
}

TEST_CASE("nor does one that comes to life for a moment") {
  Sky sky({16}, 3000, 5);
  sky.change(0, sky.samples,
             [](double v, int t, int) { return testing::within(t, 1006, 10) ? v : 0; });
  CHECK(search(sky.stored(), few_trials).candidates.empty());
}

TEST_CASE("a narrow pulse between trials, in a low band") {
  const testing::Planted pulse{500, 100.5, 1, 20};
  Sky sky({32, 800, -400}, 2500, 6);
  sky.plant(pulse);
  testing::check_finds(sky, sky.stored(8, 128, 12), {.dm_min = 98.01, .dm_max = 103}, {pulse});
}

TEST_CASE("a burst in a tenth of the band is a candidate, and a transmitter is only counted") {
  const testing::Planted pulse{500, 30, 4, 63};
  const Sky noise({64}, 1500, 8);
  Sky sky = noise;
  sky.plant(pulse);
  sky.change(0, sky.samples, [&](double v, int t, int c) {
    if (c == 50 && t == 1000) return 80.0;
    return testing::within(c, 20, 7) ? 3 * v - 2 * noise.values[t * 64 + c]
                                     : noise.values[t * 64 + c];
  });
  const Findings findings = search(sky.stored(), small.options);
  REQUIRE(findings.candidates.size() == 1);
  CHECK(std::abs(findings.candidates[0].sample - pulse.sample) <= 8);
  CHECK(findings.narrowband >= 1);
}

TEST_CASE("a step in the middle of a sweep costs the pulse little") {
  const testing::Planted pulse{2000, 30, 2, 20};
  Sky sky({32}, 4096, 9);
  sky.plant(pulse);
  sky.change(2012, sky.samples, [](double v, int, int) { return v + 8; });
  testing::check_finds(sky, sky.stored(), small.options, {pulse});
}

TEST_CASE("few channels, and a recording shorter than what cleaning looks at") {
  for (const int channels : {2, 5, 8}) {
    CAPTURE(channels);
    const testing::Planted pulse{60, 30, 2, 25};
    Sky sky({channels}, 200, channels);
    sky.plant(pulse);
    testing::check_finds(sky, sky.stored(), small.options, {pulse}, 0.6);
  }
}

TEST_CASE("a longer recording takes no more memory") {
  const auto most_used = [](std::size_t samples) {
    Recording recording = synthetic(samples, 8, 0.002, 1, {});
    std::size_t longest_read = 0, on_device = 0;
    recording.read = [&, read = recording.read](std::size_t first, std::span<std::byte> out) {
      longest_read = std::max(longest_read, out.size());
      read(first, out);
    };
    search(recording, {.dm_max = 5, .chunk = 2048}, [&](std::size_t) {
      std::size_t free = 0, total = 0;
      pitfalls::check(cudaMemGetInfo(&free, &total));
      on_device = std::max(on_device, total - free);
    });
    const bool device_is_shared = course::backend() != "cpu";
    return std::vector{longest_read, device_is_shared ? 0 : on_device};
  };
  CHECK_SAME(most_used(40'000), most_used(10'000));
}

TEST_CASE("an error that the caller has dealt with does not stop a search") {
  const Recording recording = synthetic(500, 8, 0.002, 1, {{100, 50, 2, 60}});
  void* memory = nullptr;
  REQUIRE(cudaMalloc(&memory, std::size_t{1} << 50) == cudaErrorMemoryAllocation);
  CHECK(found(search(recording, few_trials), 100, 5));
  CHECK(cudaGetLastError() == cudaSuccess);
}

TEST_CASE("a pulse is the one candidate under each blemish") { testing::check_blemishes(small); }
TEST_CASE("a drift does not hide a wide pulse") { testing::check_wide_under_drift(small); }
TEST_CASE("in each format") { testing::check_formats(small); }
TEST_CASE("wide, bright and close pulses") { testing::check_shapes(small); }
TEST_CASE("98% of 200 pulses are found") { testing::check_200_pulses(16, 30); }

TEST_SUITE("gpu") {
  TEST_CASE("each blemish, with the default options") { testing::check_blemishes(full); }
  TEST_CASE("each format, with the default options") { testing::check_formats(full); }
  TEST_CASE("wide, bright and close pulses, with the default options") {
    testing::check_shapes(full);
  }
  TEST_CASE("98% of 200 pulses with long sweeps are found") { testing::check_200_pulses(256, 800); }

  TEST_CASE("pure noise gives no candidates in a billion tries") {
    CHECK(search(Sky({32, 800, -400}, 60'000, 7).stored(), {}).candidates.empty());
  }
}

TEST_SUITE("recording") {
  TEST_CASE("FRB 180417") {
    const Recording recording = filterbank::open(testing::recordings() + "/frb180417.fil");
    const Plan known(recording, {.dm_min = 475.284, .dm_max = 475.284});
    CHECK(dedispersed(recording, known)[1602] == 47527);
    check_real_burst(recording, {});
  }

  TEST_CASE("FRB 180417 under each blemish") {
    const Sky real(filterbank::open(testing::recordings() + "/frb180417.fil"), 18);
    const Options near_it{.dm_min = 465, .dm_max = 485};
    for (const testing::Blemish& blemish : testing::common_blemishes) {
      INFO(std::string(blemish.name));
      Sky sky = real;
      sky.change(0, sky.samples, blemish.spoil);
      check_real_burst(sky.stored(), near_it);
    }

    // Interference that the burst's track goes through. It may be a candidate too.
    Sky sky = real;
    sky.plant({1700, 0, 32, 350});
    check_real_burst(sky.stored(), near_it, 1);
  }
}
