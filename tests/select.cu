#include "support/recording.hpp"
#include "support/stress.cuh"

#include <course/elements.cuh>
#include <pitfalls/select.cuh>
#include <pitfalls/view.cuh>

#include <numeric>

using pitfalls::view;

namespace {

struct Above {
  unsigned threshold;
  template <class T>
  __host__ __device__ bool operator()(const T& value) const {
    return static_cast<unsigned>(value) > threshold;
  }
};

// select_rows gives short rows to tiles only in tables that would take long here.
enum class Way { chosen, tiles };

// Selects from all[margin...], checks every slot, the unused ones too, and returns the counts.
template <class T>
std::vector<int> check_select(const std::vector<T>& all, std::size_t margin, std::size_t rows,
                              std::size_t capacity, Above test, Way way = Way::chosen) {
  const std::size_t columns = (all.size() - margin) / rows;
  INFO(rows, " x ", columns, ", margin ", margin, ", capacity ", capacity, ", above ",
       test.threshold);
  std::vector<int> hits(rows * capacity, -1), counts(rows, 0);
  for (std::size_t i = 0; i < rows * columns; ++i) {
    if (!test(all[margin + i])) continue;
    const std::size_t slot = counts[i / columns]++;
    if (slot < capacity) hits[i / columns * capacity + slot] = static_cast<int>(i % columns);
  }

  const thrust::device_vector<T> values(all);
  thrust::device_vector<int> device_hits(hits.size(), -1), device_counts(rows, -1);
  thrust::device_vector<std::byte> scratch(pitfalls::select_scratch_bytes(rows * columns),
                                           std::byte{0xFF});
  if (way == Way::tiles) {
    pitfalls::detail::select_by_tiles<T, Above, int>(
        {view(values).data() + margin, rows, columns, test, view(device_hits).data(), capacity,
         view(device_counts).data()},
        reinterpret_cast<pitfalls::detail::Report*>(view(scratch).data()), nullptr);
  } else {
    pitfalls::select_rows(view(values).subspan(margin), test, view(device_hits),
                          view(device_counts), view(scratch));
  }
  CHECK_SAME(pitfalls::to_host(device_counts), counts);
  CHECK_SAME(pitfalls::to_host(device_hits), hits);
  return counts;
}

template <class T>
std::vector<T> elements(std::size_t count) {
  const auto numbers = course::random_values<unsigned>(count, count, 1, 200);
  return {numbers.begin(), numbers.end()};
}

// Nothing on the host: row r's hits are the columns (r % period) + k * period, so all are known.
course::Outcome select_comb(unsigned char* values, std::size_t rows, std::size_t columns,
                            std::size_t period, cuda::std::span<std::size_t> hits,
                            std::size_t* counts, cuda::std::span<std::byte> scratch,
                            cudaStream_t stream) {
  const std::size_t capacity = hits.size() / rows;
  course::for_each_index(
      rows * columns,
      [=] __device__(std::size_t i) {
        values[i] =
            course::scramble(i) % 100 + (i % columns % period == i / columns % period ? 101 : 0);
      },
      stream);
  pitfalls::select_rows(cuda::std::span(values, rows * columns), Above{100},
                        hits.first(rows * capacity), {counts, rows}, scratch, stream);
  return course::verify(
      rows * capacity,
      [=] __device__(std::size_t i) {
        const std::size_t phase = i / capacity % period, column = phase + i % capacity * period;
        return counts[i / capacity] == (columns + period - 1 - phase) / period &&
               (column >= columns || hits[i] == column);
      },
      stream);
}

}  // namespace

TEST_CASE_TEMPLATE("from no hits to all hits", T, unsigned char, float, course::Words<3>) {
  for (const std::size_t columns : testing::sizes(10000)) {
    const std::size_t rows = columns < 300 ? 37 : 3, margin = columns % 7;
    for (const unsigned threshold : {200, 197, 100, 0}) {
      const std::vector<T> all = elements<T>(margin + rows * columns);
      const std::size_t capacity = threshold == 100 ? 20 : columns;
      check_select(all, margin, rows, capacity, {threshold});
      if (columns > 0 && pitfalls::detail::suits_warps(rows, columns))
        check_select(all, margin, rows, capacity, {threshold}, Way::tiles);
    }
  }
}

TEST_CASE("one long row, thousands of short ones, and no room at all") {
  check_select(elements<short>(300'001), 1, 1, 300'000, {150});
  check_select(elements<double>(30'000), 0, 30'000, 1, {100}, Way::tiles);
  check_select(elements<course::Words<4>>(30'003), 3, 10'000, 2, {100}, Way::tiles);
  check_select(elements<float>(70'000 * 3 + 1), 1, 70'000, 2, {180});
  check_select(elements<float>(9000), 0, 2, 0, {100});
}

TEST_CASE("elements that no 16-byte boundary falls between") {
  const std::vector<course::Words<4>> all = elements<course::Words<4>>(9001);
  thrust::device_vector<course::Words<4>> memory(all.size() + 1);
  auto* const first = reinterpret_cast<course::Words<4>*>(&memory.data().get()->word[1]);
  pitfalls::check(cudaMemcpy(first, all.data(), all.size() * sizeof all[0], cudaMemcpyDefault));
  std::vector<int> wanted;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (Above{150}(all[i])) wanted.push_back(static_cast<int>(i));
  }
  thrust::device_vector<int> hits(wanted.size()), count(1);
  pitfalls::select_rows(cuda::std::span(first, all.size()), Above{150}, hits, count);
  CHECK(count[0] == std::ssize(wanted));
  CHECK_SAME(pitfalls::to_host(hits), wanted);
}

TEST_CASE("the largest tiles") {
  check_select(elements<unsigned char>(9'000'003), 3, 9, 100, {199});
}

TEST_CASE("bad arguments are refused") {
  thrust::device_vector<int> values(12), hits(8), counts(4);
  thrust::device_vector<std::byte> scratch(1000);
  const auto select = [&](auto from, auto to, auto totals, std::size_t bytes = 1000) {
    pitfalls::select_rows(from, Above{0}, to, totals, view(scratch).first(bytes));
  };
  CHECK_NOTHROW(select(view(values).first(0), view(hits).first(0), view(counts).first(0)));
  CHECK_THROWS_AS(select(view(values), view(hits), view(counts).first(0)), std::invalid_argument);
  CHECK_THROWS_AS(select(view(values).first(11), view(hits), view(counts)), std::invalid_argument);
  CHECK_THROWS_AS(select(view(values), view(hits).first(7), view(counts)), std::invalid_argument);
  CHECK_THROWS_AS(select(view(values), view(values), view(counts)), std::invalid_argument);
  CHECK_THROWS_AS(select(view(values), view(hits), view(counts), 8), std::invalid_argument);
  thrust::device_vector<int> long_row(256);
  thrust::device_vector<unsigned char> small(2);
  CHECK_THROWS_WITH(select(view(long_row), view(small).first(1), view(small).last(1)),
                    "select_rows: a row is too long for the index type");
}

TEST_CASE("bytes above 170 in each channel of a real recording" *
          doctest::test_suite("recording")) {
  const auto stored = testing::frb_bytes();
  std::vector<unsigned char> by_channel(stored.size());
  for (std::size_t i = 0; i < stored.size(); ++i) {
    by_channel[i % testing::frb_channels * testing::frb_samples + i / testing::frb_channels] =
        stored[i];
  }
  const std::vector<int> counts = check_select(by_channel, 0, testing::frb_channels, 100, {170});
  CHECK(std::accumulate(counts.begin(), counts.end(), 0) == 17393);
  CHECK(std::ranges::max(counts) == 533);
  CHECK(std::ranges::count(counts, 0) == 2);
  CHECK(std::ranges::count_if(counts, [](int count) { return count > 100; }) == 9);
  CHECK(std::accumulate(counts.begin(), counts.end(), 0,
                        [](int kept, int count) { return kept + std::min(count, 100); }) == 16625);
}

TEST_CASE("a row of more than 2^32 values" * doctest::test_suite("gpu")) {
  const std::size_t size = (std::size_t{9} << 29) + 5;
  const auto values = pitfalls::make_device<unsigned char>(size);
  thrust::device_vector<std::size_t> hits(1 << 20), count(1);
  thrust::device_vector<std::byte> scratch(pitfalls::select_scratch_bytes(size));
  for (const std::size_t period : {1, 10'007}) {
    CHECK(select_comb(values.get(), 1, size, period, view(hits), count.data().get(), view(scratch),
                      nullptr)
              .ok());
  }
}

TEST_CASE("10,000 seeded cases beside a busy stream" * doctest::test_suite("gpu")) {
  thrust::device_vector<unsigned char> values((1 << 25) + 16);
  thrust::device_vector<std::size_t> hits(1 << 20), counts(1 << 18);
  thrust::device_vector<std::byte> scratch(pitfalls::select_scratch_bytes(values.size()));
  testing::stress([&](std::mt19937_64& random, cudaStream_t stream) {
    const std::size_t rows = 1 + testing::any_size(random, 17), start = random() % 16;
    const std::size_t columns = 1 + ((1 << 13) + testing::any_size(random, 24)) / rows;
    return select_comb(values.data().get() + start, rows, columns,
                       1 + testing::any_size(random, 12), view(hits), counts.data().get(),
                       view(scratch), stream);
  });
}
