// The checker's main: smallest inputs first, so the first failure is the easiest to understand.
#include <course/device.hpp>
#include <course/workshop.hpp>

#include <cstdio>
#include <string_view>

#include "par.hpp"
#include "status.hpp"
#include "trial.hpp"
#include "watch.hpp"

namespace course::checker {
namespace {

constexpr unsigned seconds_for_small = 10, seconds_for_large = 60;

Trial of_size(std::size_t size, std::uint64_t seed) {
  return {"The smallest input that fails (size " + with_commas(size) + ")",
          [=] {
            return check_exercise({size, seed});
          },
          seed};
}

std::vector<Trial> small_trials() {
  constexpr std::uint64_t schedules = 3;
  std::vector<Trial> trials;
  // 0 is last, as an empty input explains least.
  for (const std::size_t size : {1, 2, 3, 5, 9, 31, 32, 33, 255, 256, 257, 1000, 1025, 4099, 0}) {
    for (std::uint64_t schedule = 1; schedule <= schedules; ++schedule) {
      trials.push_back(of_size(size, size * schedules + schedule));
    }
  }
  return trials;
}

std::vector<Trial> extreme_trials(const Exercise& exercise) {
  std::vector<Trial> trials;
  for (const Case& run : exercise.extremes) {
    trials.push_back({"The ordinary inputs pass, but this one fails", run, trials.size() + 1});
  }
  return trials;
}

bool passes(const std::vector<Trial>& trials, unsigned seconds) {
  const Tried tried = attempt(trials, seconds);
  if (!tried.passed()) print_failure(tried);
  return tried.passed();
}

// A process is cheap on the CPU backend, and each gets its own schedule. A GPU is slow to start.
bool all_pass(const std::vector<Trial>& trials, unsigned seconds) {
  if (backend() == "cuda") return trials.empty() || passes(trials, seconds_for_large);
  return std::ranges::all_of(trials, [=](const Trial& trial) { return passes({trial}, seconds); });
}

bool passes_its_own_limit(const Exercise& exercise) {
  const std::size_t limit = attempt({of_size(2, 1)}, seconds_for_small).own_limit;
  return limit == 0 ||
         passes({of_size(std::min(limit, exercise.largest_size), 1)}, seconds_for_large);
}

// An answer may well crash with an idle device, and that breaks no rule.
bool keeps(const Rule& rule) {
  const auto shows_it_broken = [&]() -> Outcome {
    watch::begin([](const std::string&) {});
    return {rule.is_broken() ? Verdict::ok : Verdict::wrong};
  };
  if (!isolate(shows_it_broken, seconds_for_small).outcome.ok()) return true;
  std::puts(rule.complaint.c_str());
  return false;
}

bool keeps_the_rules(const Exercise& exercise) {
  const Rule use_the_device{
      "The answer is right even when the device does nothing. Do the work on the device.",
      [] { return passes_with_no_device(of_size(257, 1).run); }};
  return keeps(use_the_device) && std::ranges::all_of(exercise.rules, keeps);
}

int check(std::string_view part) {
  if (part == small_cases_only)
    return all_pass(small_trials(), seconds_for_small) ? passed : failed;
  const Exercise exercise = describe_exercise();
  if (part == par_only) return is_at_par(exercise) ? passed : over_par;

  find_device();
  const bool is_watched = backend() == "cpu";
  const bool is_right = all_pass(small_trials(), seconds_for_small) &&
                        (!is_watched || keeps_the_rules(exercise)) &&
                        all_pass(extreme_trials(exercise), seconds_for_large) &&
                        (!is_watched || passes_its_own_limit(exercise));
  return is_right ? passed : failed;
}

}  // namespace
}  // namespace course::checker

// The linker starts here, so a main() in the learner's file is never run.
extern "C" int __wrap_main(int count, char** arguments) {
  try {
    return course::checker::check(count > 1 ? arguments[1] : "");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return course::checker::cannot_check;
  }
}
