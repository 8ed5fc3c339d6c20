#include <course/workshop.hpp>

#include <climits>
#include <utility>

std::pair<int, int> peak(const std::vector<int>& levels);

namespace course {
namespace {

// Loudest at the very end, so that a block which counts too soon counts the wrong level.
std::vector<int> loud_ending(std::size_t size, std::uint64_t seed) {
  std::vector<int> levels = random_values<int>(size, seed, -6, -4);
  const std::size_t loud = std::min<std::size_t>(size, 9);
  for (std::size_t i = size - loud; i < size; ++i) levels[i] += 3;
  return levels;
}

Outcome find_peak(const std::vector<int>& levels) {
  given("levels", levels);
  remark("length", with_commas(levels.size()));
  const int highest = levels.empty() ? INT_MIN : std::ranges::max(levels);

  const auto [level, count] = peak(levels);
  const Outcome found = compare(level, highest);
  if (!found.ok()) return {found.verdict, "level: " + found.detail};
  const Outcome counted = compare(count, std::ranges::count(levels, highest));
  if (!counted.ok()) return {counted.verdict, "count: " + counted.detail};
  return {};
}

Case between(std::size_t size, int low, int high) {
  return [=] { return find_peak(random_values<int>(size, size, low, high)); };
}

bool finds_the_level_on_the_host() {
  std::vector<int> levels(1000, -9);
  levels[333] = -7;
  return passes_with_no_device([&] { return compare(peak(levels).first, -7); });
}

// With an idle device the level is junk. An answer that can count that junk does so on the host.
bool counts_on_the_host() {
  return passes_with_no_device([] {
    const int junk = peak(std::vector<int>(1000, -9)).first;
    std::vector<int> levels(123, junk);
    levels.resize(1000, ~junk);
    return compare(peak(levels).second, 123);
  });
}

// With a byte or more for each level, the device has left the adding up to the host.
bool downloads_a_mark_for_each() {
  return usage_of(between(10'000, -9, 0)).downloaded_bytes >= 10'000;
}

}  // namespace

Outcome check_exercise(const Input& input) {
  switch (input.seed % 3) {
    case 1:
      return find_peak(loud_ending(input.size, input.seed));
    case 2:  // anywhere, and too large for a float to hold
      return find_peak(random_values<int>(input.size, input.seed, INT_MIN, INT_MAX));
    default:  // silence, which a thread with no level must not count
      return find_peak(std::vector<int>(input.size, INT_MIN));
  }
}

// The longest has more blocks of 1,024 than one such block has threads.
Exercise describe_exercise() {
  return {.extremes = {between(300, INT_MAX - 3, INT_MAX), between(300, -1, 0),
                       between(past_grid_rows, 5, 5),
                       [] { return find_peak(loud_ending(past_a_million, 1)); }},
          .largest_size = 2'000'000,
          .par_input = "10,000 levels",
          .par_case = between(10'000, -2000, 0),
          .par = {{Cost::allocations, 5},
                  {Cost::copies, 6},
                  {Cost::downloaded_bytes, 4000},
                  {Cost::launches, 6},
                  {Cost::sectors, 7000},
                  {Cost::turns, 1000}},
          .rules = {{"The host finds the highest level. Do the work on the device.",
                     finds_the_level_on_the_host},
                    {"The host counts the levels. Do the work on the device.", counts_on_the_host},
                    {"It downloads something for every level. Do the work on the device.",
                     downloads_a_mark_for_each}}};
}

}  // namespace course
