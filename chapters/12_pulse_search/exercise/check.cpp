#include <course/workshop.hpp>

#include <numeric>

std::vector<int> run_sums(const std::vector<int>& trace, std::size_t width);

namespace course {
namespace {

Outcome sum_runs(const std::vector<int>& trace, std::size_t width) {
  given("trace", trace);
  given("width", width);
  std::vector<int> want;
  for (std::size_t i = 0; i + width <= trace.size(); ++i) {
    want.push_back(std::accumulate(&trace[i], &trace[i] + width, 0));
  }
  // The trace is too long for the device, but the host may pin it, and the sums.
  return within_memory(expect(run_sums(trace, width), want), 8192,
                       8192 + 2 * trace.size() * sizeof(int));
}

Case trace_of(std::size_t length, std::size_t width) {
  return [=] {
    return sum_runs(random_values<int>(given("length", length), length, -40'000'000, 40'000'000),
                    width);
  };
}

// A kernel that writes straight to pinned memory has no downloads, and holds no results.
bool takes_larger_chunks() {
  constexpr std::size_t chunks = 300, width = 40;
  const Usage usage = usage_of(trace_of(chunks * 256 + width - 1, width));
  return usage.launches < chunks && usage.downloads > 0 && usage.downloads < chunks;
}

}  // namespace

Outcome check_exercise(const Input& input) {
  const std::array<std::size_t, 3> widths{40, 2, 1 + input.size % 39};
  return sum_runs(random_values<int>(input.size, input.seed), widths[input.seed % 3]);
}

Exercise describe_exercise() {
  return {.extremes = {trace_of(39, 40), trace_of(40, 40), trace_of(256, 1), trace_of(295, 40),
                       trace_of(296, 40), trace_of(512, 1), trace_of(551, 40),
                       trace_of(past_grid_rows, 7)},
          .largest_size = past_grid_rows,
          .par_input = "20 chunks",
          .par_case = trace_of(20 * 256 + 9, 10),
          .par = {{Cost::allocations, 6},
                  {Cost::copies, 65},
                  {Cost::downloaded_bytes, 20 * 256 * sizeof(int)},
                  {Cost::launches, 45}},
          .rules = {{"The results are right, but it makes more than 256 of them at a time.",
                     takes_larger_chunks}}};
}

}  // namespace course
