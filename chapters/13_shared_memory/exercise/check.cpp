#include <course/workshop.hpp>

#include <climits>

std::vector<int> beaten(const std::vector<int>& scores, const std::vector<int>& rivals);

namespace course {
namespace {

Outcome count_beaten(std::size_t score_count, std::size_t rival_count, std::uint64_t seed, int low,
                     int high) {
  const auto scores = given("scores", random_values<int>(score_count, seed, low, high));
  const auto rivals = given("rivals", random_values<int>(rival_count, ~seed, low, high));
  remark("lengths", with_commas(score_count) + " and " + with_commas(rival_count));

  std::vector<int> sorted = rivals;
  std::ranges::sort(sorted);
  std::vector<int> want;
  for (const int score : scores) {
    want.push_back(static_cast<int>(std::ranges::lower_bound(sorted, score) - sorted.begin()));
  }
  return expect(beaten(scores, rivals), want);
}

Case lists(std::size_t scores, std::size_t rivals, int low = INT_MIN, int high = INT_MAX) {
  return [=] { return count_beaten(scores, rivals, scores, low, high); };
}

}  // namespace

// Each size comes with three seeds in a row, so it gets all three shapes.
Outcome check_exercise(const Input& input) {
  const std::size_t middling = std::min<std::size_t>(input.size, 601);
  if (input.seed % 3 == 2) return count_beaten(middling, middling, input.seed, -999, 999);
  if (input.seed % 3 == 1) return count_beaten(input.size, 3, input.seed, -999, 999);
  return count_beaten(3, 3 * input.size, input.seed, -999, 999);
}

// The most rivals fit in no GPU's shared memory, and their count in no short.
Exercise describe_exercise() {
  return {.extremes = {lists(0, 5), lists(5, 0), lists(300, 300),
                       lists(40, 40, INT_MAX - 3, INT_MAX), lists(40, 40, INT_MIN, INT_MIN + 3),
                       lists(9, 3 * past_grid_rows), lists(past_a_million, 2)},
          .largest_size = 4'000'000,
          .par_input = "512 scores and 1,024 rivals",
          .par_case = lists(512, 1024),
          .par = {{Cost::allocations, 4},
                  {Cost::copies, 4},
                  {Cost::launches, 4},
                  {Cost::sectors, 5000},
                  {Cost::conflicts, 0}},
          .rules = {{"The results are right, but no kernel uses shared memory. Keep the tile.",
                     [] { return !usage_of(lists(300, 300)).uses_shared_memory; }}}};
}

}  // namespace course
