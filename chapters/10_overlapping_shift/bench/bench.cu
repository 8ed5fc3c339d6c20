// The in-place shift beside erase, two copies through scratch, and CUB's in-place select.
#include <thrust/device_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <course/gpu_bench.cuh>
#include <cub/device/device_select.cuh>
#include <pitfalls/shift.cuh>

using namespace course::bench;

namespace {

struct AtLeast {
  std::size_t distance;
  __device__ bool operator()(std::size_t i) const { return i >= distance; }
};

struct Shift {
  std::size_t count, distance;
  bool left = true;
  std::size_t start = 0;  // of the view, in its allocation
};

void copy(void* to, const void* from, std::size_t bytes) {
  pitfalls::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice));
}

template <class T>
course::Outcome shifted(const T* data, Shift job) {
  const std::size_t to = job.left ? 0 : job.distance, from = job.distance - to;
  return course::verify(job.count - job.distance, [=] __device__(std::size_t i) {
    return data[to + i] == T(course::scramble(from + i));
  });
}

template <class T>
void fill(T* data, std::size_t count) {
  course::for_each_index(count,
                         [=] __device__(std::size_t i) { data[i] = T(course::scramble(i)); });
}

template <class T>
std::string name_of(Shift job) {
  return "Shift " + describe<T>(job.count) + (job.left ? " left by " : " right by ") +
         course::with_commas(job.distance) + (job.start ? ", misaligned" : "");
}

template <class T>
void refill(thrust::device_vector<T>& vector, std::size_t count) {
  vector.resize(count);
  fill(vector.data().get(), count);
}

template <class T>
Entry erase(thrust::device_vector<T>& vector, Shift job) {
  return {Role::peer, "device_vector::erase",
          [&, job] { vector.erase(vector.begin(), vector.begin() + job.distance); },
          [&, job] { return shifted(vector.data().get(), job); },
          [&, job] { refill(vector, job.count); }};
}

template <class T>
void time_shift(const Suite& suite, Shift job, double floor_ratio) {
  const std::string name = name_of<T>(job);
  if (!suite.wants(name)) return;
  const Buffer<T> all(job.start + job.count), spare(job.count);
  const Buffer<std::byte> scratch(pitfalls::shift_scratch_bytes<T>(job.count));
  const Buffer<std::int64_t> selected(1);
  const cuda::std::span<T> data = all.span.subspan(job.start);
  T* const first = data.data();
  const std::size_t bytes = (job.count - job.distance) * sizeof(T);
  const auto reset = [&] { fill(first, job.count); };
  const auto check = [&] { return shifted(first, job); };

  std::vector<Entry> entries{
      {Role::floor,
       "plain copy",
       [&] { copy(spare.span.data(), all.span.data(), bytes); },
       {},
       reset},
      {Role::ours, "shift",
       [&] {
         if (job.left) {
           pitfalls::shift_left(data, job.distance, scratch.span);
         } else {
           pitfalls::shift_right(data, job.distance, scratch.span);
         }
       },
       check, reset},
      {Role::peer, "two copies through scratch",
       [&] {
         copy(spare.span.data(), job.left ? first + job.distance : first, bytes);
         copy(job.left ? first : first + job.distance, spare.span.data(), bytes);
       },
       check, reset}};
  thrust::device_vector<T> vector;
  if (job.left) {
    entries.push_back({Role::peer, "cub::DeviceSelect, in place",
                       with_cub_scratch([&](void* space, std::size_t& size) {
                         return cub::DeviceSelect::FlaggedIf(
                             space, size, first, thrust::counting_iterator<std::size_t>(0),
                             selected.span.data(), job.count, AtLeast{job.distance});
                       }),
                       check, reset});
  }
  if constexpr (sizeof(T) == 8) {
    if (job.left && !suite.sweep()) entries.push_back(erase(vector, job));
  }
  std::vector<Target> targets{near_best_peer("shift")};
  if (floor_ratio > 0) targets.push_back({"shift", "plain copy", floor_ratio});
  suite.time(name, entries, targets);
}

// The calls that find their own scratch.
template <class T>
void time_short_form(const Suite& suite, Shift job) {
  thrust::device_vector<T> vector;
  suite.time(
      name_of<T>(job) + ", given no scratch",
      {{Role::ours, "shift", [&] { pitfalls::shift_left(vector, job.distance); },
        [&] { return shifted(vector.data().get(), job); }, [&] { refill(vector, job.count); }},
       erase(vector, job)},
      {near_best_peer("shift")});
}

void jobs(const Suite& suite) {
  if (suite.sweep()) {
    // None of these three was used in tuning.
    time_shift<unsigned long long>(suite, {19'000'003, 3}, 1.05);
    time_shift<unsigned>(suite, {51'234'567, 1001, false}, 1.05);
    time_shift<unsigned char>(suite, {333'333'331, 77, true, 5}, 1.05);
    return for_each_element_size([&]<class T>() {
      for (const std::size_t count : sweep_sizes<T>()) {
        time_shift<T>(suite, {count, 7}, 0);
        time_shift<T>(suite, {count, count / 3, true, 1}, 0);
        time_shift<T>(suite, {count, 1 + count / 1000, false, 3}, 0);
      }
    });
  }
  using Word = unsigned long long;
  for (const bool left : {true, false}) {
    for (const std::size_t distance : {11, 4096, 30'000'001})
      time_shift<Word>(suite, {1 << 27, distance, left}, 1.05);
    time_shift<unsigned char>(suite, {1 << 30, 11, left}, 1.15);
  }
  time_shift<Word>(suite, {23'456'789, 10}, 1.05);
  time_shift<Word>(suite, {1 << 20, 11}, 0);
  time_shift<Word>(suite, {1000, 11}, 0);
  for (const std::size_t count : {23'456'789, 1 << 20, 1000})
    time_short_form<Word>(suite, {count, 10});
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, COURSE_CHAPTER, on_gpu, jobs); }
