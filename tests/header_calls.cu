// What all the headers' calls have in common: a short form, and no error but their own.
#include "support/testing.hpp"

#include <pitfalls/owners.cuh>
#include <pitfalls/ragged.cuh>
#include <pitfalls/select.cuh>
#include <pitfalls/shift.cuh>

#include <numeric>

using pitfalls::to_host;
using Ints = std::vector<int>;

namespace {

struct IsOdd {
  __device__ bool operator()(int value) const { return value % 2 != 0; }
};

// As a program does that asks for a cache, and does without.
void leave_a_stale_error() {
  void* cache = nullptr;
  REQUIRE(cudaMalloc(&cache, std::size_t{1} << 50) == cudaErrorMemoryAllocation);
}

// Enough for each call to need several blocks, and so its scratch.
Ints counting() {
  Ints values(40'000);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

}  // namespace

static_assert(std::is_same_v<decltype(std::declval<pitfalls::ragged<int>&>().view()),
                             pitfalls::ragged_view<int>>);

TEST_CASE("a shift is made once, and leaves the caller's error on record") {
  Ints want = counting();
  thrust::device_vector<int> values(want);
  leave_a_stale_error();
  pitfalls::shift_left(values, 10);
  pitfalls::shift_right(pitfalls::view(values).first(5), 2);
  CHECK(cudaGetLastError() == cudaErrorMemoryAllocation);
  std::shift_left(want.begin(), want.end(), 10);
  std::shift_right(want.begin(), want.begin() + 5, 2);
  CHECK_SAME(to_host(values), want);
}

TEST_CASE("a selection throws no stale error") {
  const thrust::device_vector<int> values(counting());
  thrust::device_vector<int> hits(4), counts(2);
  leave_a_stale_error();
  pitfalls::select_rows(values, IsOdd(), hits, counts);
  CHECK(cudaGetLastError() == cudaErrorMemoryAllocation);
  CHECK_SAME(to_host(hits), Ints{1, 3, 1, 3});
  CHECK_SAME(to_host(counts), Ints{10'000, 10'000});
}

TEST_CASE("ragged rows throw no stale error") {
  const std::vector<Ints> nested{{4, 5}, {}, counting()};
  thrust::device_vector<int> sums(3);
  leave_a_stale_error();
  const pitfalls::ragged<int> rows(nested);
  leave_a_stale_error();
  const auto checked = pitfalls::checked_view(rows.view().values(), rows.view().offsets());
  CHECK(checked.size() == 3);
  leave_a_stale_error();
  pitfalls::reduce_rows(rows, 0, cuda::std::plus<>(), sums);
  CHECK(cudaGetLastError() == cudaErrorMemoryAllocation);
  leave_a_stale_error();
  CHECK_SAME(to_host(sums), Ints{9, 0, 799'980'000});
  leave_a_stale_error();
  CHECK_SAME(rows.to_host(), nested);
  cudaGetLastError();
}

TEST_CASE("empty arrays need no special case") {
  thrust::device_vector<int> none, hits, counts(2, 7);
  pitfalls::shift_left(none, 0);
  pitfalls::reduce_rows(pitfalls::ragged<int>(std::vector<Ints>()), 0, cuda::std::plus<>(), none);
  pitfalls::select_rows(none, IsOdd(), hits, counts);
  CHECK_SAME(to_host(counts), Ints{0, 0});
  CHECK_THROWS_AS(pitfalls::shift_left(none, 1), std::invalid_argument);
}

TEST_CASE("a value to start from is not taken for an identity") {
  const pitfalls::ragged<int> rows{{2, 3}};
  thrust::device_vector<int> result(1);
  CHECK_THROWS_AS(pitfalls::reduce_rows(rows, 10, cuda::std::plus<>(), result),
                  std::invalid_argument);
  CHECK(pitfalls::detail::may_be_identity<thrust::multiplies<int>>(1));
  CHECK_FALSE(pitfalls::detail::may_be_identity<thrust::multiplies<int>>(0));
}

TEST_CASE("an owner leaves no error behind") {
  CHECK_THROWS_AS(pitfalls::make_device<char>(std::size_t{1} << 50), pitfalls::cuda_error);
  CHECK(cudaGetLastError() == cudaSuccess);

  int on_the_host = 0;
  pitfalls::unique_device<int>(&on_the_host).reset();
  CHECK(cudaGetLastError() == cudaSuccess);
}

TEST_CASE("events from make_event() can time work") {
  const pitfalls::unique_event start = pitfalls::make_event(), stop = pitfalls::make_event();
  pitfalls::check(cudaEventRecord(start.get()));
  pitfalls::check(cudaEventRecord(stop.get()));
  pitfalls::check(cudaEventSynchronize(stop.get()));
  float milliseconds = -1;
  CHECK(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()) == cudaSuccess);
  CHECK(milliseconds >= 0);
}
