#include "support/testing.hpp"

#include "main.cu"

TEST_CASE("every step that should be right is") { testing::check_steps(course::chapter()); }

static_assert(!std::is_copy_constructible_v<fixed::Buffer>);
static_assert(!std::is_copy_assignable_v<fixed::Buffer>);
static_assert(!std::is_copy_constructible_v<corrected::Buffer>);

TEST_CASE("the kernel reads the flags, and not what was allocated after them") {
  CHECK_SAME(corrected::view_taken_late({1, 0}), Values{2, 0});
}

TEST_CASE("an owner that is moved keeps its memory") {
  corrected::Buffer first(4);
  const corrected::Buffer second = std::exchange(first, corrected::Buffer(0));
  upload(second.data.get(), {1, 2, 3, 4});
  CHECK_SAME(corrected::process(second), Values{2, 4, 6, 8});
}

TEST_CASE("a vector that main owns is resized to 4, and the program exits with status 0") {
  corrected::Context context;
  CHECK_SAME(corrected::in_a_context({1, 2, 3, 4}, context), Values{2, 4, 6, 8});
}

TEST_CASE("an allocation whose size overflows is refused") {
  CHECK_THROWS_AS(pitfalls::make_device<int>(SIZE_MAX / 2), std::bad_array_new_length);
}
