#include <course/workshop.hpp>

std::vector<int> stacked(const std::vector<std::vector<int>>& frames);

namespace course {
namespace {

Outcome stack(std::size_t count, std::uint64_t seed, int brightest) {
  std::vector<std::vector<int>> frames;
  std::vector<int> want(100);
  for (std::size_t f = 0; f < count; ++f) {
    frames.push_back(random_values<int>(want.size(), 10 * seed + f, 1, brightest));
    for (std::size_t i = 0; i < want.size(); ++i) want[i] += frames[f][i];
  }
  return expect(stacked(given("frames", frames)), want);
}

Case film(std::size_t frames) {
  return [=] { return stack(given("count", frames), frames, 1'000'000); };
}

bool drops_the_stream() { return usage_of(film(20)).default_stream_launches >= 20; }

bool drops_the_pinned_memory() { return usage_of(film(20)).pageable_uploads >= 20; }

}  // namespace

Outcome check_exercise(const Input& input) {
  const bool is_ordinary = input.size < 5000;
  return stack(is_ordinary ? input.size % 10 : input.size, input.seed, 100);
}

Exercise describe_exercise() {
  return {.extremes = {film(17), film(70), film(1100)},
          .largest_size = 5000,
          .par_input = "20 frames",
          .par_case = film(20),
          .par = {{Cost::allocations, 6},
                  {Cost::waits, 22},
                  {Cost::default_stream, 0},
                  {Cost::pageable, 1}},
          .rules = {{"The results are right, but the frames are added on the default stream. Keep "
                     "the stream.",
                     drops_the_stream},
                    {"The results are right, but the frames go up from pageable memory. Keep the "
                     "pinned memory.",
                     drops_the_pinned_memory}}};
}

}  // namespace course
