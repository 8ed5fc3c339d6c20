#include "support/recording.hpp"
#include "support/stress.cuh"

#include <course/elements.cuh>
#include <pitfalls/shift.cuh>
#include <pitfalls/view.cuh>

using pitfalls::view;

namespace {

// Shifts all[margin, margin + size), and compares all of it, margins too, with memmove's result.
template <class T>
void check_shift(std::vector<T> all, std::size_t margin, std::size_t size, std::size_t distance,
                 bool left) {
  INFO("margin ", margin, ", size ", size, ", distance ", distance, ", left ", left);
  thrust::device_vector<T> device(all);
  thrust::device_vector<std::byte> scratch(pitfalls::shift_scratch_bytes<T>(size), std::byte{0xFF});
  const auto shift = left ? pitfalls::shift_left<T> : pitfalls::shift_right<T>;
  shift(view(device).subspan(margin, size), distance, view(scratch), nullptr);
  T* const first = all.data() + margin;
  if (size > 0)
    std::memmove(left ? first : first + distance, left ? first + distance : first,
                 (size - distance) * sizeof(T));
  CHECK_SAME(pitfalls::to_host(device), all);
}

template <class T>
std::vector<T> elements(std::size_t count) {
  const auto numbers = course::random_values<unsigned>(count, count, 0, UINT_MAX);
  return {numbers.begin(), numbers.end()};
}

// The same check with nothing on the host, for sizes that only a GPU can do in time.
course::Outcome shift_bytes(cuda::std::span<unsigned char> data, std::size_t distance, bool left,
                            cuda::std::span<std::byte> scratch, cudaStream_t stream) {
  course::for_each_index(
      data.size(), [=] __device__(std::size_t i) { data[i] = course::scramble(i); }, stream);
  if (left) {
    pitfalls::shift_left(data, distance, scratch, stream);
  } else {
    pitfalls::shift_right(data, distance, scratch, stream);
  }
  return course::verify(
      data.size(),
      [=] __device__(std::size_t i) {
        const std::size_t source = left ? i + distance : i - distance;
        return data[i] ==
               static_cast<unsigned char>(course::scramble(source < data.size() ? source : i));
      },
      stream);
}

}  // namespace

TEST_CASE_TEMPLATE("equals memmove", T, unsigned char, unsigned long long, course::Words<3>) {
  for (const std::size_t size : testing::sizes(40000 / sizeof(T) + 5000)) {
    for (const std::size_t distance :
         {std::size_t{0}, std::size_t{1}, std::size_t{16}, size / 3, size - 1, size}) {
      if (distance > size) continue;
      for (const bool left : {true, false})
        check_shift(elements<T>(size + 40), size % 17, size, distance, left);
    }
  }
}

TEST_CASE("every alignment of start and distance, around the tile size") {
  const std::size_t tile = 16 * pitfalls::detail::shift_tile;
  const auto bytes = elements<unsigned char>(4 * tile + 64);
  for (std::size_t k = 0; k < 34; ++k) {
    for (const std::size_t distance : {k, tile - 17 + k}) {
      check_shift(bytes, k * 7 % 16, 4 * tile - 17 + k, distance, true);
      check_shift(bytes, k * 5 % 16, 4 * tile + 17 - k, distance, false);
    }
    check_shift(bytes, k % 16, tile - 17 + k, 1, k % 2 == 0);
  }
}

TEST_CASE("the scratch is under 0.1% of the array") {
  for (std::size_t bytes = 1; bytes < std::size_t{1} << 36; bytes += 1 + bytes / 7) {
    CHECK(pitfalls::shift_scratch_bytes<char>(bytes) * 1000 < bytes);
  }
}

TEST_CASE("bad arguments are refused") {
  thrust::device_vector<std::byte> data(100'000), scratch(1000);
  CHECK_THROWS_WITH(pitfalls::shift_left(view(data), 100'001, view(scratch)),
                    "shift_left: the distance is more than the size");
  CHECK_THROWS_WITH(pitfalls::shift_right(view(data), 1, view(scratch).first(4)),
                    "shift_right: the scratch is too small");
  CHECK_THROWS_AS(pitfalls::shift_left(view(data), 1, view(scratch).subspan(1)),
                  std::invalid_argument);
  CHECK_THROWS_AS(pitfalls::shift_left(view(data), 1, view(data)), std::invalid_argument);
}

TEST_CASE("a real recording drops its first spectra" * doctest::test_suite("recording")) {
  const auto bytes = testing::frb_bytes();
  check_shift(bytes, 0, bytes.size(), 1602 * testing::frb_channels, true);
  check_shift(bytes, 0, bytes.size(), 1, false);
}

TEST_CASE("past 4 GiB" * doctest::test_suite("gpu")) {
  const std::size_t size = (std::size_t{9} << 29) + 5;
  const auto data = pitfalls::make_device<unsigned char>(size);
  thrust::device_vector<std::byte> scratch(pitfalls::shift_scratch_bytes<char>(size));
  for (const std::size_t distance : {std::size_t{11}, (std::size_t{1} << 32) + 3}) {
    for (const bool left : {true, false})
      CHECK(shift_bytes({data.get(), size}, distance, left, view(scratch), nullptr).ok());
  }
}

TEST_CASE("10,000 seeded cases beside a busy stream" * doctest::test_suite("gpu")) {
  thrust::device_vector<unsigned char> data((1 << 26) + 16);
  thrust::device_vector<std::byte> scratch(pitfalls::shift_scratch_bytes<char>(data.size()));
  testing::stress([&](std::mt19937_64& random, cudaStream_t stream) {
    const std::size_t size = (1 << 15) + testing::any_size(random, 25), start = random() % 16;
    const std::size_t distance = testing::any_size(random, 25) % size;
    return shift_bytes(view(data).subspan(start, size), distance, random() % 2 == 0, view(scratch),
                       stream);
  });
}
