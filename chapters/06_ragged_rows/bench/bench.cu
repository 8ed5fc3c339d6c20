// reduce_rows beside CUB and the chapter's plainer versions.
#include <thrust/scan.h>
#include <course/gpu_bench.cuh>
#include <cub/device/device_segmented_reduce.cuh>

#include "corrected.cuh"

using namespace course::bench;

namespace {

enum class Lengths {
  to_8,
  to_100,
  to_1000,
  of_10000,
  one_row,
  power_law,
  mostly_empty,
  sorted_power_law,
  sorted_to_1,
  of_37,
  rising,
  bursts,
  half_in_one,
};

struct Shape {
  const char* name;
  double least_mean_length;
};
constexpr Shape shapes[] = {
    {"rows of 0..8", 3.9},
    {"rows of 0..100", 48},
    {"rows of 0..1,000", 450},
    {"rows of 10,000", 10'000},
    {"one giant row", 1e18},
    {"power-law rows", 8},
    {"99% empty rows", 0.48},
    {"sorted power-law rows", 1},
    {"sorted rows, half the values in rows of 1", 1},
    {"rows of 37", 37},
    {"sorted rows, rising from 1", 1},
    {"rows of 0..2 with bursts of long ones", 1},
    {"half the values in one row", 1},
};

// The length of a row, where all the rows hold `count` values.
__device__ std::size_t length_of(Lengths shape, std::size_t row, std::size_t count) {
  const unsigned bits = course::scramble(row);
  switch (shape) {
    case Lengths::to_8:
      return bits % 9;
    case Lengths::to_100:
      return bits % 101;
    case Lengths::to_1000:
      return bits % 1001;
    case Lengths::of_10000:
      return 10'000;
    case Lengths::power_law:
      return 0x1p32 / (bits + 4096.0);  // 1 to a million; half are 1
    case Lengths::mostly_empty:
      return bits % 100 == 0 ? course::scramble(~row) % 101 : 0;
    case Lengths::sorted_power_law:
      return 1 + count / 16 / (row + 1);
    case Lengths::sorted_to_1:
      return 1 + count / 32 / (row + 1);
    case Lengths::of_37:
      return 37;
    case Lengths::rising:
      return row < count / 5 ? 1 : 1 + (row - count / 5) / 8;
    case Lengths::bursts:
      return row % 50'000 < 10 ? 30'000 : bits % 3;
    case Lengths::half_in_one:
      return row == 100 ? count / 2 : bits % 41;
    default:
      return count;
  }
}

// As many rows of this shape as hold `count` values.
template <class Offset>
thrust::device_vector<Offset> offsets_of(Lengths shape, std::size_t count) {
  const double most_rows = count / shapes[static_cast<int>(shape)].least_mean_length;
  thrust::device_vector<std::size_t> starts(3 + static_cast<std::size_t>(most_rows));
  std::size_t* const first = starts.data().get();
  course::for_each_index(starts.size(),
                         [=] __device__(std::size_t r) { first[r] = length_of(shape, r, count); });
  thrust::exclusive_scan(starts.begin(), starts.end(), starts.begin());
  starts.resize(thrust::lower_bound(starts.begin(), starts.end() - 1, count) - starts.begin() + 1);
  starts.back() = count;
  return starts;
}

// Value i is f(i + 1) - f(i), so any row's sum is known exactly without adding it up.
template <class T>
__device__ T between(std::size_t begin, std::size_t end) {
  const auto f = [](std::size_t i) { return static_cast<int>(course::scramble(i) % 64); };
  return T(f(end) - f(begin));
}

template <class T, class Offset>
course::Outcome check_sums(const T* sums, const Offset* offsets, std::size_t rows,
                           const int* keys = nullptr) {
  return course::verify(rows, [=] __device__(std::size_t i) {
    const std::size_t r = keys ? keys[i] : i;
    return sums[i] == between<T>(offsets[r], offsets[r + 1]);
  });
}

template <class T>
void fill(cuda::std::span<T> values) {
  course::for_each_index(values.size(),
                         [=] __device__(std::size_t i) { values[i] = between<T>(i, i + 1); });
}

template <class T, class Offset>
void time_sums(const Suite& suite, Lengths shape, std::size_t count, std::size_t start,
               double floor_ratio = 0) {
  const std::string name = "Sum " + describe<T>(count) + ", " +
                           shapes[static_cast<int>(shape)].name + (start ? ", misaligned" : "") +
                           (sizeof(Offset) == 8 ? ", 64-bit offsets" : "");
  if (!suite.wants(name)) return;
  const thrust::device_vector<Offset> starts = offsets_of<Offset>(shape, count);
  const Offset* const offsets = starts.data().get();
  const Buffer<T> all(start + count), sums(starts.size() - 1);
  fill(all.span.subspan(start));
  const auto rows = pitfalls::checked_view(cuda::std::span<const T>(all.span.subspan(start)),
                                           pitfalls::view(starts));
  const Buffer<std::byte> scratch(pitfalls::reduce_scratch_bytes(rows));
  const T* const values = rows.values().data();
  T* const out = sums.span.data();
  const auto clear = first_run_only([&] { cudaMemset(out, 0x7F, sums.span.size_bytes()); });
  const auto check = [&] { return check_sums(out, offsets, rows.size()); };
  const cuda::std::plus<T> plus;

  std::vector<Entry> entries =
      floors(rows.values().size_bytes() + rows.offsets().size_bytes(), sums.span.size_bytes());
  entries.push_back({Role::ours, "reduce_rows",
                     [&] { pitfalls::reduce_rows(rows, T(0), plus, sums.span, scratch.span); },
                     check, clear});
  entries.push_back({Role::step, "reduce_rows, allocating its scratch",
                     [&] { pitfalls::reduce_rows(rows, T(0), plus, sums.span); }, check, clear});
  // One block for each row: past these bounds a single run takes a large part of a second.
  if (rows.size() < 40'000'000 && (!suite.sweep() || count / rows.size() < 40'000'000)) {
    entries.push_back({Role::peer, "cub::DeviceSegmentedReduce",
                       with_cub_scratch([&](void* space, std::size_t& bytes) {
                         return cub::DeviceSegmentedReduce::Reduce(space, bytes, values, out,
                                                                   rows.size(), offsets,
                                                                   offsets + 1, plus, T(0));
                       }),
                       check, clear});
  }
  // The keys are made beforehand, and the sums of empty rows are not asked for.
  const bool keyed = count <= INT_MAX;
  thrust::device_vector<int> keys(keyed ? count : 0), present(keyed ? rows.size() : 0), runs(1);
  if (keyed) {
    const thrust::counting_iterator<Offset> position(0);
    thrust::upper_bound(starts.begin() + 1, starts.end(), position, position + count, keys.begin());
    entries.push_back(
        {Role::peer, "cub::DeviceReduce::ReduceByKey",
         with_cub_scratch([&](void* space, std::size_t& bytes) {
           return cub::DeviceReduce::ReduceByKey(space, bytes, keys.data().get(),
                                                 present.data().get(), values, out,
                                                 runs.data().get(), plus, static_cast<int>(count));
         }),
         [&] { return check_sums(out, offsets, runs[0], present.data().get()); }, clear});
  }
  if constexpr (std::is_same_v<T, float> && std::is_same_v<Offset, int>) {
    if (shape != Lengths::one_row) {
      entries.push_back({Role::step, "a thread a row",
                         [&] { corrected::thread_a_row(rows, sums.span); }, check, clear});
      entries.push_back({Role::step, "a warp a row",
                         [&] { corrected::warp_a_row(rows, sums.span); }, check, clear});
    }
  }
  std::vector<Target> targets;
  // Where nearly all rows are empty, ReduceByKey is let off nearly all of the job.
  if (shape != Lengths::mostly_empty) targets.push_back(near_best_peer("reduce_rows"));
  if (floor_ratio > 0) targets.push_back({"reduce_rows", "flat sum", floor_ratio});
  suite.time(name, entries, targets);
}

template <class T>
void sweep(const Suite& suite) {
  for (const std::size_t count : sweep_sizes<T>()) {
    if (count > INT_MAX) {
      if constexpr (sizeof(T) == 1) time_sums<T, std::int64_t>(suite, Lengths::of_10000, count, 0);
      continue;
    }
    time_sums<T, int>(suite, Lengths::to_8, count, 0);
    time_sums<T, int>(suite, Lengths::to_1000, count, 1);
    time_sums<T, int>(suite, Lengths::of_10000, count, 0);
    time_sums<T, int>(suite, Lengths::one_row, count, 3);
  }
}

// reduce_rows was not tuned on these shapes or sizes.
void untuned_sweep(const Suite& suite) {
  for (const std::size_t count : {5003, 77'777, 400'009, 6'000'011}) {
    for (const Lengths shape : {Lengths::of_37, Lengths::rising, Lengths::half_in_one})
      time_sums<float, int>(suite, shape, count, 2);
  }
}

void untuned_jobs(const Suite& suite) {
  time_sums<float, int>(suite, Lengths::of_37, 90'000'049, 2, 1.10);
  time_sums<float, int>(suite, Lengths::bursts, 200'000'033, 0, 1.10);
  time_sums<float, int>(suite, Lengths::rising, 170'000'009, 0, 1.15);
  time_sums<float, std::int64_t>(suite, Lengths::rising, 60'000'011, 1, 1.15);
}

void jobs(const Suite& suite) {
  if (suite.sweep()) {
    for_each_element_size([&]<class T>() { sweep<T>(suite); });
    untuned_sweep(suite);
    return;
  }
  for (const Lengths shape :
       {Lengths::to_8, Lengths::to_100, Lengths::power_law, Lengths::of_10000})
    time_sums<float, int>(suite, shape, 1 << 27, 0, 1.10);
  for (const Lengths shape : {Lengths::one_row, Lengths::mostly_empty})
    time_sums<float, int>(suite, shape, 1 << 27, 0, 1.25);
  for (const Lengths shape : {Lengths::sorted_power_law, Lengths::sorted_to_1})
    time_sums<float, int>(suite, shape, 1 << 27, 0, 1.15);
  time_sums<float, std::int64_t>(suite, Lengths::sorted_to_1, 1 << 27, 0, 1.15);
  untuned_jobs(suite);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, COURSE_CHAPTER, on_gpu, jobs); }
