#include <course/workshop.hpp>
#include <pitfalls/owners.cuh>

#include <functional>

void time_turn(const int* in, int* out, std::size_t rows, std::size_t columns,
               const std::function<void()>& start, const std::function<void()>& stop);

namespace {

using course::Outcome;
using course::Verdict;
using pitfalls::check;

// Stands in for a stopwatch. It reads no clock: it looks at the device each time it is pressed, and
// keeps the first fault that it sees.
class Referee {
 public:
  Referee(int* out, std::vector<int> want) : out_(out), want_(std::move(want)) { clear_output(); }

  void start() {
    if (running_) object("start() was called twice with no stop() between");
    if (device_is_busy()) object("the device was still busy at start()");
    const bool nothing_written = !want_.empty() && output() == std::vector<int>(want_.size());
    if (nothing_written) object("there was no warm-up: nothing had been turned before start()");
    expect_turned("at start(), ");
    clear_output();
    running_ = true;
  }

  void stop() {
    if (!running_) object("stop() was called with no start() before it");
    if (device_is_busy()) object("the device was still busy at stop()");
    expect_turned("at stop(), ");
    running_ = false;
    stopped_ = true;
  }

  Outcome verdict() {
    if (running_ || !stopped_) object("call start(), and then stop()");
    return outcome_;
  }

 private:
  static bool device_is_busy() {
    const cudaError_t status = cudaStreamQuery(nullptr);
    if (status == cudaErrorNotReady) return true;
    check(status);
    return false;
  }

  std::vector<int> output() const {
    std::vector<int> got(want_.size());
    check(cudaMemcpy(got.data(), out_, got.size() * sizeof(int), cudaMemcpyDeviceToHost));
    return got;
  }

  void clear_output() {
    check(cudaMemset(out_, 0, want_.size() * sizeof(int)));
    check(cudaDeviceSynchronize());
  }

  void expect_turned(const std::string& when) {
    const std::vector<int> got = output();
    if (outcome_.ok() && got != want_) object(when + course::expect(got, want_).detail);
  }

  void object(const std::string& why) {
    if (outcome_.ok()) outcome_ = {Verdict::wrong, why};
  }

  int* out_;
  std::vector<int> want_;
  bool running_ = false, stopped_ = false;
  Outcome outcome_;
};

constexpr std::size_t longest_side = 60'000;

Outcome turn(std::size_t rows, std::size_t columns, int low, int high) {
  course::given("rows", rows);
  course::given("columns", columns);
  const auto image =
      course::given("in", course::random_values<int>(rows * columns, rows + columns, low, high));
  std::vector<int> want;
  for (std::size_t x = 0; x < columns; ++x) {
    for (std::size_t y = rows; y-- > 0;) want.push_back(image[y * columns + x]);
  }

  const auto in = pitfalls::make_device<int>(image.size());
  const auto out = pitfalls::make_device<int>(image.size());
  check(cudaMemcpy(in.get(), image.data(), image.size() * sizeof(int), cudaMemcpyHostToDevice));
  Referee referee(out.get(), want);
  time_turn(
      in.get(), out.get(), rows, columns, [&] { referee.start(); }, [&] { referee.stop(); });
  return referee.verdict();
}

course::Case image_of(std::size_t rows, std::size_t columns) {
  return [=] { return turn(rows, columns, -2'000'000'000, 2'000'000'000); };
}

}  // namespace

// Each size comes as a wide image, a tall one and a square one.
Outcome course::check_exercise(const Input& input) {
  const std::size_t length = input.size, breadth = 2 + length % 37;
  if (input.seed % 3 == 1) return turn(breadth, length, 1, 999);
  if (input.seed % 3 == 2) return turn(length, breadth, 1, 999);
  return turn(length % 300, length % 300, 1, 999);
}

course::Exercise course::describe_exercise() {
  return {.extremes = {one_after_another(image_of(20, 30), image_of(40, 10)),
                       image_of(longest_side, 2), image_of(2, longest_side), image_of(1030, 1070)},
          .largest_size = longest_side,
          .par_input = "an image of 128 by 128",
          .par_case = image_of(128, 128),
          .par = {{Cost::launches, 6}, {Cost::sectors, 30'000}, {Cost::conflicts, 1000}}};
}
