#include "support/testing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

#include "filterbank/header.hpp"
#include "filterbank/reader.hpp"
#include "filterbank/writer.hpp"
#include "search/plan.hpp"
#include "support/sky.hpp"
#include "synthetic.hpp"

using namespace filterbank;

namespace {

const Recording eight_channels = synthetic(200, 8, 0.001, 1, {});

std::vector<float> read_all(const std::string& fields, const std::string& samples) {
  const TemporaryFile file(header_for(eight_channels, fields) + samples);
  const Recording recording = open(file.path);
  return recording.spectra(0, recording.samples);
}

std::string refusal(const std::string& content) {
  try {
    const TemporaryFile file(content);
    Plan(open(file.path), Options());
  } catch (const std::exception& error) {
    return error.what();
  }
  return "accepted";
}

double correlation(const std::vector<float>& a, const std::vector<float>& b) {
  const auto covariance = [](const std::vector<float>& x, const std::vector<float>& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0) -
           std::accumulate(x.begin(), x.end(), 0.0) * std::accumulate(y.begin(), y.end(), 0.0) /
               x.size();
  };
  return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
}

}  // namespace

TEST_CASE("every depth, low bits first") {
  using Floats = std::vector<float>;
  CHECK_SAME(read_all(field("nbits", 1), "\x83"), Floats{1, 1, 0, 0, 0, 0, 0, 1});
  CHECK_SAME(read_all(field("nbits", 2), "\xE4\x1B"), Floats{0, 1, 2, 3, 3, 2, 1, 0});
  CHECK_SAME(read_all(field("nbits", 4), "\x21\x43\x65\xF7"), Floats{1, 2, 3, 4, 5, 6, 7, 15});
  const std::string two = field("nchans", 2);
  CHECK_SAME(read_all(two, "\x01\xFF"), Floats{1, 255});
  CHECK_SAME(read_all(two + field("nbits", 16), "\x01\x02\xFF\xFF"), Floats{513, 65535});
  CHECK_SAME(read_all(two + field("nbits", 32), bytes_of(-1.5F) + bytes_of(1e30F)),
             Floats{-1.5, 1e30F});
}

TEST_CASE("signed samples, by either convention") {
  const std::string two = field("nchans", 2), about_zero = "\xFE\x01\x02\xFF",
                    about_128 = "\x7E\x81\x82\x7F";
  const std::vector<float> wanted{126, 129, 130, 127};
  CHECK_SAME(read_all(two + field<char>("signed", -1), about_zero), wanted);
  CHECK_SAME(read_all(two + field<char>("signed", 1), about_zero), wanted);
  CHECK_SAME(read_all(two + field<char>("signed", 1), about_128), wanted);
  CHECK_SAME(read_all(two + field<char>("signed", 0), about_128), wanted);
}

TEST_CASE("blank first spectra do not decide the sign") {
  const std::string fields = field("nchans", 2) + field<char>("signed", 1), blank(2 * 5000, '\0');
  CHECK(read_all(fields, blank + "\xFE\x01\x02\xFF").back() == 127);
  CHECK(read_all(fields, blank + "\x7E\x81\x82\x7F").back() == 127);
  CHECK(read_all(fields, blank + "\xC8\xC9\xCA\xC7").back() == 199);
}

TEST_CASE("a read that is shared among threads gives every byte") {
  const Recording made = synthetic(5001, 1024, 0.001, 1, {});
  const TemporaryFile file(stored(made));
  const bool same = open(file.path).stored(1, 5000) == made.stored(1, 5000);
  CHECK(same);
}

TEST_CASE("halfway between two trials, a narrow pulse keeps 80% of its S/N") {
  using testing::Band;
  for (const Band band : {Band{2}, Band{7, 4030, -3300}, Band{64}, Band{336, 1465, -336, 0.00127},
                          Band{32, 800, -400}, Band{1024, 400, 400}, Band{128, 8000, -4000}}) {
    CAPTURE(band.channels);
    const testing::Sky sky(band, 0, 0);
    Recording recording = sky.stored();
    recording.samples = 100'000;
    const Plan plan(recording, {.dm_min = 100, .dm_max = 120});
    const auto channels_caught = [&](double dm, std::size_t trial) {
      int caught = 0;
      for (int c = 0; c < band.channels; ++c)
        caught += std::lround(sky.delay(dm, c)) == plan.delays_of(trial)[c];
      return caught;
    };
    int fewest = band.channels;
    for (std::size_t trial = 1; trial < plan.trials(); ++trial) {
      const double dm = (plan.dms[trial - 1] + plan.dms[trial]) / 2;
      fewest =
          std::min(fewest, std::max(channels_caught(dm, trial - 1), channels_caught(dm, trial)));
    }
    CHECK(fewest >= 0.8 * band.channels);
  }
  CHECK(Plan(synthetic(5000, 64, 0.001, 1, {}), {.trials = 800}).trials() == 800);
}

TEST_CASE("the length comes from the file, less a last spectrum that was cut short") {
  CHECK(read_all("", std::string(8 * 3 + 5, 'x')).size() == 8 * 3);
  CHECK(read_all(field("nsamples", 2), std::string(8 * 3, 'x')).size() == 8 * 3);
  CHECK(read_all(field("nsamples", 9), std::string(8 * 3, 'x')).size() == 8 * 3);
}

TEST_CASE("rising and listed frequencies") {
  std::istringstream rising(
      header_for(eight_channels, field("fch1", 1200.0) + field("foff", 50.0) + field("npuls", 1L)));
  CHECK(read_header(rising).megahertz.back() == 1550);
  std::istringstream listed(header_for(
      eight_channels, field("nchans", 2) + text("FREQUENCY_START") + field("fchannel", 900.0) +
                          field("fchannel", 700.0) + text("FREQUENCY_END")));
  CHECK_SAME(read_header(listed).megahertz, std::vector{900.0, 700.0});
}

TEST_CASE("what cannot be searched is refused, by its cause") {
  const auto with = [](const std::string& fields) {
    return header_for(eight_channels, fields) + std::string(40000, 'x');
  };
  const std::pair<std::string, const char*> cases[] = {
      {with(""), "accepted"},
      {"", "not a SIGPROC"},
      {"time,dm\n1,2\n3,4\n5,6\n", "not a SIGPROC"},
      {with("").substr(0, 40), "ends inside"},
      {text("HEADER_START") + text("HEADER_END"), "has no nbits"},
      {with(bytes_of(1 << 30)), "damaged"},
      {with(text("colour")), "unknown keyword, 'colour'"},
      {with(field("nbits", 3)), "nbits is 3"},
      {with(field("nchans", 0)), "nchans is 0"},
      {with(field("nchans", 1 << 30)), "nchans is 1073741824"},
      {with(field("nchans", 3) + field("nbits", 2)), "whole number of bytes"},
      {with(field("nifs", 4)), "nifs is 4"},
      {with(field("data_type", 2)), "data_type is 2"},
      {with(field("tsamp", 0.0)), "tsamp is 0"},
      {with(field("tsamp", double{NAN})), "tsamp is nan"},
      {with(field("foff", 0.0)), "foff is 0"},
      {with(field("foff", -500.0)), "MHz"},
      {with(field("tsamp", 1e-6)), "shorter than the sweep"},
      {header_for(eight_channels), "shorter than the sweep"}};
  for (const auto& entry : cases) {
    const std::string said = refusal(entry.first), wanted = entry.second;
    CHECK_MESSAGE(said.find(wanted) != std::string::npos, said, "; wanted ", wanted);
  }
  CHECK_THROWS_WITH(open("no/such.fil"), "no such file");
  CHECK_THROWS_WITH(open("."), "not a regular file");
}

TEST_CASE("a damaged header is refused, or describes something that makes sense") {
  const std::string good =
      header_for(eight_channels, text("source_name") + text("made up") + field("nifs", 1) +
                                     field<char>("signed", 1));
  std::mt19937 random(12);
  int accepted = 0, refused = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string bytes = good;
    for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % bytes.size();
      if (random() % 8 == 0) {
        bytes.erase(at, random() % 9);
      } else {
        bytes[at] = static_cast<char>(random());
      }
    }
    try {
      std::istringstream file(bytes);
      const Header header = read_header(file);
      const auto [low, high] = std::ranges::minmax(header.megahertz);
      REQUIRE((header.spectrum_bytes() > 0 && header.spectrum_bytes() <= 4 * most_channels));
      REQUIRE((low >= 1 && low < high && std::isfinite(high) && header.sample_seconds > 0));
      ++accepted;
    } catch (const std::runtime_error& error) {
      REQUIRE(std::ranges::all_of(std::string(error.what()),
                                  [](char c) { return c >= ' ' && c <= '~'; }));
      ++refused;
    }
  }
  CHECK(accepted > 500);
  CHECK(refused > 500);
}

TEST_CASE("one Parkes observation at four depths" * doctest::test_suite("recording")) {
  const auto first_200 = [](int bits) {
    return open(testing::recordings() + "/parkes_" + std::to_string(bits) + "bit.fil")
        .spectra(0, 200);
  };
  for (const auto& [bits, wanted] : {std::pair(1, 0.79), {2, 0.93}, {4, 0.98}})
    CHECK(std::abs(correlation(first_200(bits), first_200(8)) - wanted) < 0.01);
  CHECK(open(testing::recordings() + "/ten_samples.fil").samples == 10);
}
