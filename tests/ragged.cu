#include "support/stress.cuh"

#include <pitfalls/ragged.cuh>

#include <numeric>

using pitfalls::view;

namespace {

// x -> a * x + b. Composing these is associative but not commutative, so any reordering shows.
template <class Word, int padding>
struct Affine {
  Word a = 1, b[1 + padding] = {};

  Affine() = default;
  explicit Affine(unsigned seed)
      : a(static_cast<Word>(seed | 1)), b{static_cast<Word>(seed >> 9)} {}
  __host__ __device__ friend Affine operator+(Affine f, const Affine& g) {
    f.a *= g.a;
    f.b[0] = f.b[0] * g.a + g.b[0];
    return f;
  }
  friend bool operator==(const Affine& f, const Affine& g) {
    return f.a == g.a && f.b[0] == g.b[0];
  }
  friend std::ostream& operator<<(std::ostream& out, const Affine& f) {
    return out << +f.a << "x+" << +f.b[0];
  }
};

using Largest = Affine<std::uint64_t, 30>;

template <class T, class Offset>
std::vector<T> reduce(pitfalls::ragged_view<const T, Offset> rows) {
  thrust::device_vector<T> results(rows.size(), T(145));
  thrust::device_vector<std::byte> scratch(pitfalls::reduce_scratch_bytes(rows), std::byte{0xFF});
  pitfalls::reduce_rows(rows, T(), cuda::std::plus<T>(), view(results), view(scratch));
  return pitfalls::to_host(results);
}

template <class T, class Offset>
void check_reduce(const std::vector<std::size_t>& lengths, std::size_t margin) {
  std::vector<Offset> offsets{0};
  for (const std::size_t length : lengths) offsets.push_back(offsets.back() + length);
  INFO(lengths.size(), " rows, ", offsets.back(), " values, margin ", margin);
  const auto numbers =
      course::random_values<unsigned>(margin + offsets.back(), lengths.size(), 0, UINT_MAX);
  const std::vector<T> all(numbers.begin(), numbers.end());
  std::vector<T> wanted;
  for (std::size_t r = 0; r < lengths.size(); ++r) {
    wanted.push_back(std::accumulate(all.begin() + margin + offsets[r],
                                     all.begin() + margin + offsets[r + 1], T(),
                                     cuda::std::plus<T>()));
  }
  const thrust::device_vector<T> values(all);
  const thrust::device_vector<Offset> device_offsets(offsets);
  CHECK_SAME(reduce(pitfalls::checked_view(view(values).subspan(margin), view(device_offsets))),
             wanted);
}

std::vector<std::size_t> lengths(std::size_t rows, std::size_t longest) {
  return course::random_values<std::size_t>(rows, rows + longest, 0, longest);
}

std::vector<std::vector<float>> nested(std::size_t rows, std::size_t longest) {
  std::vector<std::vector<float>> all;
  for (const std::size_t length : lengths(rows, longest))
    all.push_back(course::random_values<float>(length, all.size()));
  return all;
}

__global__ void add_row_number(pitfalls::ragged_view<float, std::int64_t> rows) {
  const std::size_t r = pitfalls::thread_index();
  if (r >= rows.size()) return;
  for (float& value : rows[r]) value += static_cast<float>(r);
}

course::Outcome sum_long_rows(std::size_t size) {
  const auto memory = pitfalls::make_device<unsigned char>(size);
  const cuda::std::span values(memory.get(), size);
  course::for_each_index(size, [=] __device__(std::size_t i) {
    values[i] = course::scramble(i + 1) - course::scramble(i);
  });
  const std::vector<std::size_t> offsets{0, 5, size - 1000, size - 1000, size};
  std::vector<unsigned char> wanted;  // the sums telescope
  for (std::size_t r = 0; r < 4; ++r)
    wanted.push_back(course::scramble(offsets[r + 1]) - course::scramble(offsets[r]));
  const thrust::device_vector<std::size_t> device_offsets(offsets);
  return course::compare(
      reduce<unsigned char, std::size_t>(pitfalls::checked_view(values, view(device_offsets))),
      wanted);
}

}  // namespace

TEST_CASE_TEMPLATE("rows reduce in order, whatever their shape", T, unsigned char,
                   Affine<unsigned char, 2>, Affine<unsigned, 0>, Affine<unsigned, 1>) {
  using Offset = std::conditional_t<sizeof(T) % 8 == 4, int, std::uint64_t>;
  for (const std::size_t size : testing::sizes(5000)) {
    check_reduce<T, Offset>({size}, size % 5);
    check_reduce<T, Offset>(std::vector<std::size_t>(size, 0), 0);
    check_reduce<T, Offset>(std::vector<std::size_t>(size, 1), 1);
    check_reduce<T, Offset>(lengths(size, 8), size % 3);
    check_reduce<T, Offset>(std::vector<std::size_t>(3, size), 0);
  }
  check_reduce<T, Offset>(lengths(300, 100), 2);
  std::vector<std::size_t> skewed(20'000, 0);
  skewed[7] = 3;
  skewed[9000] = 70'000;
  skewed[9001] = 1;
  skewed[19'000] = 600;
  check_reduce<T, Offset>(skewed, 3);
}

TEST_CASE("elements of 2, 7 and 256 bytes") {
  check_reduce<unsigned short, int>(lengths(3000, 40), 1);
  check_reduce<Affine<unsigned char, 5>, int>(lengths(3000, 40), 1);
  check_reduce<Largest, int>(lengths(100, 8), 1);
}

TEST_CASE("rows that end at and around the edge of a tile or a share") {
  using T = Affine<unsigned, 2>;
  using pitfalls::detail::step_places, pitfalls::detail::Tile;
  for (const std::size_t edge : {step_places<T> / 2, std::size_t{Tile<T>::capacity}}) {
    for (std::size_t length = edge - 2; length <= edge + 1; ++length) {
      check_reduce<T, unsigned>({length, 0, 0, length, 1}, 0);
      check_reduce<T, unsigned>({length, 0, 33'000, 0}, 0);
    }
  }
}

TEST_CASE("shares of several steps") {
  std::vector<std::size_t> mixed = lengths(40'000, 3);
  std::fill_n(mixed.begin() + 1000, 5000, 0);
  for (std::size_t r = 0; r < mixed.size(); r += 2999) mixed[r] = r % 9000;
  check_reduce<Affine<unsigned, 1>, int>(mixed, 1);
  check_reduce<unsigned char, std::uint64_t>({300'000, 0, 5, 250'000, 17, 1}, 3);
  check_reduce<Largest, int>({3, 2000, 0, 1, 200, 2}, 0);
}

// A GPU has this many shares for any large input. The CPU backend's device never does.
TEST_CASE("carries pass from one block of shares to the next") {
  using namespace pitfalls::detail;
  using T = Affine<unsigned, 0>;
  const std::vector<unsigned> enders{0, 7, 255, 256, 900, 901, 1100};
  std::vector<Carry<T>> carries;
  std::vector<T> wanted;
  T open;
  unsigned started = 0;
  for (unsigned share = 0; share <= enders.back(); ++share) {
    carries.push_back({-1, started, T(course::scramble(share))});
    if (share == enders[wanted.size()]) {
      carries.back().first_row = std::ssize(wanted);
      wanted.push_back(std::exchange(open, T()) + T(145));
      started = share;
    }
    open = open + carries.back().tail;
  }
  const thrust::device_vector<Carry<T>> device_carries(carries);
  thrust::device_vector<T> results(wanted.size(), T(145));
  add_carries<<<pitfalls::blocks_for(carries.size(), carry_threads), carry_threads>>>(
      device_carries.data().get(), carries.size(), T(), cuda::std::plus<T>(), results.data().get());
  CHECK_SAME(pitfalls::to_host(results), wanted);
}

TEST_CASE("floating-point sums have the same bits on every run") {
  for (const std::size_t count : {10, 80}) {  // whole rows, and split ones
    const pitfalls::ragged<float> rows(nested(count, 5000));
    const std::vector<float> first = reduce(rows.view());
    for (int run = 0; run < 2; ++run) CHECK_SAME(reduce(rows.view()), first);
  }
}

TEST_CASE("to the device, through a kernel, and back") {
  for (const std::size_t size : testing::sizes()) {
    auto host = nested(size, 100);
    pitfalls::ragged<float> rows(host);
    add_row_number<<<pitfalls::blocks_for(size, 256), 256>>>(rows.view());
    for (std::size_t r = 0; r < size; ++r) {
      for (float& value : host[r]) value += static_cast<float>(r);
    }
    CHECK_SAME(rows.to_host(), host);
  }
}

TEST_CASE("rows that several threads share, with elements that straddle their buffers") {
  using Element = Affine<unsigned char, 5>;
  std::vector<std::vector<Element>> host(3);  // empty rows at both ends
  std::vector<std::size_t> sizes = lengths(3000, 200);
  sizes[1000] = 1'000'000;  // more than one thread's share
  unsigned next = 0;
  for (const std::size_t size : sizes) {
    std::vector<Element>& row = host.emplace_back();
    while (row.size() < size) row.emplace_back(course::scramble(next++));
  }
  host.resize(host.size() + 3);
  const pitfalls::ragged<Element, int> rows(host);
  CHECK(rows.value_count() == next);
  CHECK(reinterpret_cast<std::uintptr_t>(rows.view().values().data()) % 256 == 0);
  CHECK_NOTHROW(pitfalls::checked_view(rows.view().values(), rows.view().offsets()));
  CHECK_SAME(rows.to_host(), host);
}

TEST_CASE("copies are deep, moves keep the memory, and neither touches the caller's error") {
  using Rows = pitfalls::ragged<float>;
  static_assert(std::is_nothrow_move_constructible_v<Rows> &&
                std::is_nothrow_move_assignable_v<Rows>);
  const Rows::host_rows host{{1, 2}, {}, {3}};
  void* cache = nullptr;
  REQUIRE(cudaMalloc(&cache, std::size_t{1} << 50) == cudaErrorMemoryAllocation);
  Rows first(host), same_size{{7}, {8}, {9}}, other_size{{7}};
  const Rows copy = first;
  const float* const address = same_size.view().values().data();
  same_size = first;
  other_size = first;
  const Rows moved = std::move(same_size);
  CHECK(moved.view().values().data() == address);
  CHECK_SAME(first.to_host(), host);
  CHECK(cudaGetLastError() == cudaErrorMemoryAllocation);

  add_row_number<<<1, 32>>>(first.view());
  CHECK_SAME(copy.to_host(), host);
  CHECK_SAME(moved.to_host(), host);
  CHECK_SAME(other_size.to_host(), host);
  other_size = std::move(first);
  CHECK_SAME(other_size.to_host(), Rows::host_rows{{1, 2}, {}, {5}});
}

TEST_CASE("upload and download through pinned memory, on a stream") {
  auto host = nested(60, 60'000);
  pitfalls::ragged<float, int> rows(host);
  const auto pinned = pitfalls::make_pinned<float>(2 * rows.value_count());
  const cuda::std::span up(pinned.get(), rows.value_count()),
      down(up.data() + up.size(), up.size());
  const pitfalls::unique_stream stream = pitfalls::make_stream();
  for (auto& row : host) std::ranges::reverse(row);
  rows.upload(host, up, stream.get());
  std::vector<std::vector<float>> back{{1, 2}};
  rows.download(back, down, stream.get());
  CHECK_SAME(back, host);

  CHECK_THROWS_AS(rows.upload(host, up.first(5)), std::invalid_argument);
  CHECK_THROWS_AS(rows.download(back, up.first(5)), std::invalid_argument);
  host.back().push_back(1);
  CHECK_THROWS_WITH(rows.upload(host, up), "ragged::upload: the rows' lengths have changed");
}

TEST_CASE("offsets from a caller are validated") {
  using Rows = pitfalls::ragged<float, int>;
  const std::vector<float> values{1, 2, 3, 4, 5};
  CHECK_SAME(Rows(values, {0, 2, 2, 5}).to_host(), Rows::host_rows{{1, 2}, {}, {3, 4, 5}});
  CHECK_THROWS_AS(Rows(values, {}), std::invalid_argument);
  CHECK_THROWS_WITH(Rows(values, {1, 5}), "ragged offsets: the first is not 0");
  CHECK_THROWS_WITH(Rows(values, {0, 4}), "ragged offsets: the last is not the number of values");
  CHECK_THROWS_WITH(Rows(values, {0, -1, 5}), "ragged offsets: one is less than the one before");
  CHECK_THROWS_AS(Rows(values, {0, 9, 5}), std::invalid_argument);
}

TEST_CASE("reduce_rows refuses bad arguments") {
  pitfalls::ragged<float> rows{{1, 2}, {3}};
  thrust::device_vector<float> results(2);
  thrust::device_vector<std::byte> scratch(1000);
  const cuda::std::plus<> plus;
  CHECK_THROWS_AS(
      pitfalls::reduce_rows(rows.view(), 0, plus, view(results).first(1), view(scratch)),
      std::invalid_argument);
  const thrust::device_vector<float> values(200'000);
  const thrust::device_vector<std::int64_t> offsets{0, 1, 200'000};
  const auto large = pitfalls::checked_view(view(values), view(offsets));
  CHECK_THROWS_WITH(pitfalls::reduce_rows(large, 0, plus, view(results), {}),
                    "reduce_rows: the scratch is too small");
  CHECK_THROWS_AS(
      pitfalls::reduce_rows(rows.view(), 0, plus, rows.view().values().first(2), view(scratch)),
      std::invalid_argument);
}

TEST_CASE("a row of more than 2^32 values" * doctest::test_suite("gpu")) {
  CHECK_EQ(sum_long_rows((std::size_t{9} << 29) + 5).detail, std::string());
}

TEST_CASE("millions of rows of each shape" * doctest::test_suite("gpu")) {
  for (const std::size_t longest : {0, 1, 8, 100, 20'000}) {
    check_reduce<Affine<unsigned char, 2>, int>(lengths(30'000'000 / (1 + longest), longest),
                                                longest % 3);
  }
}
