#include <course/workshop.hpp>

enum class Action { brighten, darken };

struct Edit {
  Action action;
  int amount;
};

std::vector<int> edited(std::vector<int> pixels, const std::vector<int>& curve,
                        const std::vector<Edit>& edits);

namespace course {
namespace {

constexpr std::size_t most_edits = 12;

// Each edit is given as the change that it makes: 20 to brighten by 20, and -20 to darken by 20.
Outcome edit(std::size_t size, std::uint64_t seed, const std::vector<int>& changes) {
  const auto pixels = given("pixels", random_values<int>(size, seed, 0, 255));
  const auto curve = given("curve", random_values<int>(256, seed + 1, 0, 255));

  std::vector<Edit> edits;
  std::string listed;
  for (const int change : changes) {
    edits.push_back({change < 0 ? Action::darken : Action::brighten, std::abs(change)});
    if (!listed.empty()) listed += ", ";
    listed += (change < 0 ? "darken " : "brighten ") + std::to_string(std::abs(change));
  }
  remark("edits", "{" + listed + "}");

  std::vector<int> want;
  for (const int pixel : pixels) {
    int value = curve[pixel];
    for (const int change : changes) value = std::clamp(value + change, 0, 255);
    want.push_back(value);
  }
  return expect(edited(pixels, curve, edits), want);
}

Case photograph(std::size_t size, const std::vector<int>& changes) {
  return [=] { return edit(given("count", size), size, changes); };
}

}  // namespace

Outcome check_exercise(const Input& input) {
  return edit(input.size, input.seed,
              random_values<int>(input.seed % (most_edits + 1), input.seed + 2, -60, 60));
}

Exercise describe_exercise() {
  const std::vector<int> twelve = random_values<int>(most_edits, 1, -30, 30);
  return {.extremes = {photograph(300, {130, -200, 0}), photograph(300, {-255, 255, -128}),
                       one_after_another(photograph(300, {10, -20, 30}), photograph(400, {-5})),
                       photograph(past_a_million, {9})},
          .largest_size = 10'000'000,
          .par_input = "1,000 pixels and 12 edits",
          .par_case = photograph(1000, twelve),
          .par = {{Cost::allocations, 5}, {Cost::copies, 5}, {Cost::launches, 4}}};
}

}  // namespace course
