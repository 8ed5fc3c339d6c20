// select_rows beside CUB, Thrust and the chapter's plainer versions.
#include <course/gpu_bench.cuh>
#include <cub/device/device_select.cuh>

#include "corrected.cuh"
#include "peers.cuh"

using namespace course::bench;

namespace {

struct Shape {
  std::size_t rows, columns, capacity;
  double rate;            // the share of elements that are hits
  std::size_t start = 0;  // of the view, in its allocation
};

template <class T>
std::string name_of(Shape shape) {
  char rate[32];
  std::snprintf(rate, sizeof rate, "%.2g%%", 100 * shape.rate);
  return "Select from " + course::with_commas(shape.rows) + " rows of " +
         describe<T>(shape.columns) + ", " + (shape.rate == 1 ? "all" : rate) + " hits" +
         (shape.start ? ", misaligned" : "");
}

struct Marked {
  template <class T>
  __host__ __device__ bool operator()(const T& value) const {
    return static_cast<unsigned>(value) > 7;
  }
};

template <class T>
void fill(cuda::std::span<T> values, double rate) {
  const auto below = static_cast<std::uint64_t>(rate * 0x1p32);
  course::for_each_index(values.size(), [=] __device__(std::size_t i) {
    const unsigned value = course::scramble(~i) % 8 + (course::scramble(i) < below ? 8 : 0);
    values[i] = T(value);
  });
}

// Positions that rise and are all hits, and are as many as the hits, can only be the right ones.
template <class T, class Index>
course::Outcome check_rows(const T* values, Shape shape, const Index* hits, const Index* counts,
                           std::size_t total) {
  const auto found = thrust::reduce(thrust::device, counts, counts + shape.rows, std::size_t{0});
  if (found != total) return {course::Verdict::wrong, "the number of hits"};
  return course::verify(shape.rows * shape.capacity, [=] __device__(std::size_t i) {
    const std::size_t row = i / shape.capacity, slot = i % shape.capacity;
    return slot >= counts[row] ||
           (hits[i] < shape.columns && Marked()(values[row * shape.columns + hits[i]]) &&
            (slot == 0 || hits[i - 1] < hits[i]));
  });
}

course::Outcome check_packed(Trials trials, const std::size_t* starts, const unsigned* hits,
                             std::size_t total) {
  return course::verify(trials.rows, [=] __device__(std::size_t r) {
    bool right = starts[0] == 0 && starts[trials.rows] == total;
    for (std::size_t i = starts[r]; right && i < starts[r + 1]; ++i) {
      right = hits[i] < trials.columns && Marked()(trials.row(r)[hits[i]]) &&
              (i == starts[r] || hits[i - 1] < hits[i]);
    }
    return right;
  });
}

// A pool that hands Thrust the same memory on every call, so that it never pays for cudaMalloc.
struct Lent {
  using value_type = char;
  cuda::std::span<char> memory;
  char* allocate(std::size_t bytes) const {
    return bytes <= memory.size() ? memory.data() : throw std::bad_alloc();
  }
  void deallocate(char*, std::size_t) const {}
};

template <class T, class Index>
void time_select(const Suite& suite, Shape shape, double floor_ratio = 0) {
  const std::size_t size = shape.rows * shape.columns;
  const std::string name = name_of<T>(shape);
  if (!suite.wants(name)) return;
  const Buffer<T> all(shape.start + size);
  const cuda::std::span<T> values = all.span.subspan(shape.start);
  const T* const first = values.data();
  fill(values, shape.rate);
  const std::size_t total = thrust::count_if(thrust::device, first, first + size, Marked());

  // Some peers write one flat list, which is the same thing with a single row.
  const Buffer<Index> hits(std::max(total, shape.rows * shape.capacity)), counts(shape.rows);
  const Buffer<std::byte> scratch(pitfalls::select_scratch_bytes(size));
  Index* const out = hits.span.data();
  Index* const count = counts.span.data();
  const auto clear = first_run_only([&] {
    pitfalls::check(cudaMemset(out, 0xFF, hits.span.size_bytes()));
    pitfalls::check(cudaMemset(count, 0, counts.span.size_bytes()));
  });
  const auto by_rows = [&] { return check_rows(first, shape, out, count, total); };
  const auto flat = [&] { return check_rows(first, {1, size, total, 0}, out, count, total); };
  const thrust::counting_iterator<Index> position(0);

  std::vector<Entry> entries = floors(values.size_bytes(), total * sizeof(Index));
  entries.push_back({Role::ours, "select_rows",
                     [&] {
                       pitfalls::select_rows(values, Marked(),
                                             hits.span.first(shape.rows * shape.capacity),
                                             counts.span, scratch.span);
                     },
                     by_rows, clear});
  const auto select_flat = [&](Index* list, Index* length) {
    return with_cub_scratch([=](void* space, std::size_t& bytes) {
      return cub::DeviceSelect::FlaggedIf(space, bytes, position, first, list, length, size,
                                          Marked());
    });
  };
  // A flat list is less than the job: it has no counts, and no gaps between the rows' slots. That
  // matters little for long rows, so there it counts as a peer all the same.
  const bool long_rows = shape.columns >= 256;
  entries.push_back({long_rows ? Role::peer : Role::step, "cub::DeviceSelect, one flat list",
                     select_flat(out, count), flat, clear});

  const peers::Slots<Index> slots{shape.rows, shape.columns, shape.capacity, out, count};
  const Buffer<Index> list(total), length(1), list_starts(shape.rows + 1);
  entries.push_back({Role::peer, "cub::DeviceSelect, then into rows",
                     [&, select = select_flat(list.span.data(), length.span.data())] {
                       select();
                       peers::into_rows(list.span.data(), length.span.data(),
                                        list_starts.span.data(), slots);
                     },
                     by_rows, clear});
  if (shape.rows > 3) {  // a few long rows would take it seconds
    entries.push_back({Role::peer, "a warp for each row",
                       [&] { peers::by_warps(first, Marked(), slots); }, by_rows, clear});
  }

  const Buffer<char> pool(suite.sweep() ? 0 : 16 << 20);
  Lent lent{pool.span};
  std::vector<Index> found(shape.rows);
  const auto copy_if = [&](std::size_t rows, std::size_t columns) {
    for (std::size_t r = 0; r < rows; ++r) {
      Index* const room = out + r * shape.capacity;
      found[r] = thrust::copy_if(thrust::cuda::par(lent), position, position + columns,
                                 first + r * columns, room, Marked()) -
                 room;
    }
  };
  const auto with_counts = [&](auto check) {
    return [&, check] {
      pitfalls::check(cudaMemcpy(count, found.data(), counts.span.size_bytes(), cudaMemcpyDefault));
      return check();
    };
  };
  const Buffer<std::size_t> offsets(shape.rows + 1);
  if constexpr (std::is_same_v<T, float>) {
    const Trials trials{values, shape.rows, shape.columns};
    std::size_t* const starts = offsets.span.data();
    entries.push_back({Role::step, "count, scan, fill, a thread a row",
                       [&, trials, starts] {
                         launch(corrected::count, shape.rows, trials, starts);
                         thrust::exclusive_scan(thrust::cuda::par(lent), starts,
                                                starts + shape.rows + 1, starts);
                         launch(corrected::fill, shape.rows, trials, starts, hits.span);
                       },
                       [=] { return check_packed(trials, starts, out, total); }, clear});
    entries.push_back(
        {Role::peer, "thrust::copy_if", [&] { copy_if(1, size); }, with_counts(flat), clear});
    entries.push_back({Role::peer, "thrust::copy_if for each row",
                       [&] { copy_if(shape.rows, shape.columns); }, with_counts(by_rows), clear});
    entries.push_back({Role::step, "fixed-max, a thread a row",
                       [&, trials] {
                         fixed::search_rows<<<pitfalls::blocks_for(shape.rows, 128), 128>>>(
                             trials.samples.data(), shape.rows, shape.columns, hits.span.data(),
                             shape.capacity, counts.span.data());
                       },
                       by_rows, clear});
  }
  std::vector<Target> targets{near_best_peer("select_rows")};
  if (floor_ratio > 0) targets.push_back({"select_rows", "flat sum", floor_ratio});
  suite.time(name, entries, targets);
}

// The calls that find their own scratch.
void time_short_form(const Suite& suite, Shape shape) {
  const std::string name = name_of<float>(shape) + ", given no scratch";
  if (!suite.wants(name)) return;
  const std::size_t size = shape.rows * shape.columns;
  const Buffer<float> values(size);
  const float* const first = values.span.data();
  fill(values.span, shape.rate);
  const std::size_t total = thrust::count_if(thrust::device, first, first + size, Marked());
  thrust::device_vector<unsigned> hits(shape.rows * shape.capacity), counts(shape.rows);
  thrust::device_vector<unsigned> list(total), length(1);
  const thrust::counting_iterator<unsigned> position(0);
  unsigned found = 0;
  suite.time(
      name,
      {{Role::ours, "select_rows",
        [&] { pitfalls::select_rows(values.span, Marked(), hits, counts); },
        [&] { return check_rows(first, shape, hits.data().get(), counts.data().get(), total); }},
       {Role::peer, "thrust::copy_if",
        [&] {
          found = thrust::copy_if(thrust::device, position, position + size, first, list.begin(),
                                  Marked()) -
                  list.begin();
        },
        [&] {
          length[0] = found;
          return check_rows(first, {1, size, total, 0}, list.data().get(), length.data().get(),
                            total);
        }}},
      {near_best_peer("select_rows")});
}

template <class T>
void sweep(const Suite& suite) {
  for (const std::size_t size : sweep_sizes<T>()) {
    if (size > UINT_MAX) {
      if constexpr (sizeof(T) == 1)
        time_select<T, std::size_t>(suite, {3, size / 3, size / 100, 0.01});
      continue;
    }
    for (const double rate : {0.0, 0.03, 0.5, 1.0}) {
      time_select<T, unsigned>(suite, {3, size / 3, size / 3, rate, rate == 0.03 ? 1U : 0U});
    }
    time_select<T, unsigned>(suite, {size / 50, 50, 50, 0.1});
  }
}

// None of these was used in tuning.
void time_other_shapes(const Suite& suite) {
  time_select<unsigned, unsigned>(suite, {1234, 77'777, 64, 0.0005}, 1.15);
  time_select<unsigned, unsigned>(suite, {611, 91'003, 200, 0.001, 3}, 1.15);
  time_select<unsigned long long, unsigned>(suite, {40, 1'000'003, 5000, 0.002}, 1.15);
  time_select<unsigned, unsigned>(suite, {12'345, 2049, 2049, 0.3});
  time_select<unsigned, unsigned>(suite, {3001, 1100, 40, 0.02});
  time_select<unsigned, unsigned>(suite, {5000, 700, 50, 0.03});
  time_select<unsigned char, unsigned>(suite, {250'000, 129, 16, 0.05});
  time_select<unsigned, unsigned>(suite, {70'000, 20, 20, 0.3});
  time_select<unsigned long long, unsigned>(suite, {2'000'003, 7, 7, 0.2});
}

void jobs(const Suite& suite) {
  if (suite.sweep()) {
    for_each_element_size([&]<class T>() { sweep<T>(suite); });
    return time_other_shapes(suite);
  }
  time_select<float, unsigned>(suite, {800, 1 << 18, 100, 50.0 / (1 << 18)}, 1.05);
  time_select<float, unsigned>(suite, {800, 60'001, 100, 50.0 / 60'001}, 1.15);
  time_select<float, unsigned>(suite, {800, 4096, 100, 50.0 / 4096});
  time_select<float, unsigned>(suite, {800, 4097, 4097, 0.5});
  time_short_form(suite, {800, 60'001, 100, 50.0 / 60'001});
  time_short_form(suite, {800, 4096, 100, 50.0 / 4096});
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, COURSE_CHAPTER, on_gpu, jobs); }
