#include <course/workshop.hpp>

using Pixel = unsigned short;
std::vector<Pixel> flipped(std::vector<Pixel> image, std::size_t width, std::size_t height);

namespace course {
namespace {

Outcome flip(std::size_t width, std::size_t height, std::uint64_t seed, Pixel brightest) {
  given("width", width);
  given("height", height);
  const auto image = given("image", random_values<Pixel>(width * height, seed, 1, brightest));
  std::vector<Pixel> want;
  for (std::size_t y = height; y-- > 0;) {
    want.insert(want.end(), image.data() + y * width, image.data() + (y + 1) * width);
  }
  return expect(flipped(image, width, height), want);
}

Case image_of(std::size_t width, std::size_t height) {
  return [=] { return flip(width, height, width, 65'535); };
}

// 256 packed rows of one pixel fill 16 sectors. With a pitch, each row has a sector of its own.
bool packs_its_rows() { return usage_of(image_of(1, 256)).sectors_written < 128; }

}  // namespace

Outcome check_exercise(const Input& input) {
  return flip(input.size, 2 + input.seed % 4, input.seed, 999);
}

Exercise describe_exercise() {
  // A thread may take a pair of rows, so the tall image has twice as many as a grid.
  return {
      .extremes = {image_of(5, 1), image_of(5, 67), image_of(300, 1031),
                   image_of(past_grid_rows, 3), image_of(2, 2 * past_grid_rows),
                   image_of(past_a_million, 2)},
      .largest_size = 5'000'000,
      .par_input = "an image of 300 by 100",
      .par_case = image_of(300, 100),
      .par = {{Cost::allocations, 2},
              {Cost::copies, 3},
              {Cost::launches, 2},
              {Cost::sectors, 8000}},
      .rules = {{"The results are right, but the rows lie end to end on the device. Keep them in "
                 "pitched memory.",
                 packs_its_rows}}};
}

}  // namespace course
