#include "trial.hpp"

#include <sys/mman.h>

#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "watch.hpp"

namespace course {
namespace {

using Text = std::array<char, 4096>;

// Shared with the process that runs the learner's code, which may crash or print without end.
struct Notes {
  Text remarks, diagnoses;
  std::size_t own_limit;
};
Notes& notes() {
  static void* const shared =
      mmap(nullptr, sizeof(Notes), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return *static_cast<Notes*>(shared);
}

// What does not fit is left out whole.
void add(Text& text, const std::string& more) {
  const std::size_t used = std::strlen(text.data());
  if (used + more.size() < text.size()) std::strcpy(&text[used], more.c_str());
}

// Memory that is kept for the next call is no leak, so one is only what grows again.
Outcome look_for_leak(const Case& run) {
  cudaDeviceSynchronize();
  watch::ByLine before = watch::bytes_not_freed();
  if (before.empty()) return {};
  const Text remarks = notes().remarks;
  const Outcome again = run();
  notes().remarks = remarks;
  if (!again.ok()) return {again.verdict, "on a second call, " + again.detail};
  cudaDeviceSynchronize();
  for (const auto& [line, bytes] : watch::bytes_not_freed()) {
    if (bytes <= before[line]) continue;
    return {Verdict::wrong, "the result is right, but " + with_commas(bytes - before[line]) +
                                " bytes from " + line + " were never freed"};
  }
  return {};
}

// For a small input: an answer that takes a vast grid or buffer for one has fixed its size.
std::size_t own_limit(const watch::Seen& seen) {
  constexpr std::size_t most_for_a_small_input = 1 << 16;
  const std::size_t taken =
      std::max({seen.most_threads, seen.most_device_bytes, seen.most_pinned_bytes});
  if (taken > most_for_a_small_input) return taken + 1;
  return seen.uses_shared_memory ? past_shared_memory : 0;
}

Outcome run_trial(const checker::Trial& trial) {
  notes().remarks = {};
  add(notes().remarks, trial.heading + ":\n");
  const Outcome outcome = trial.run();
  notes().own_limit = own_limit(watch::so_far());
  return outcome.ok() ? look_for_leak(trial.run) : outcome;
}

template <class... Types>
void explain_filler(const std::string& detail) {
  const auto filler = []<class T>(T) {
    std::array<unsigned char, sizeof(T)> bytes{};
    bytes.fill(0xCD);
    return show(std::bit_cast<T>(bytes));
  };
  for (const std::string& value : {filler(Types{})...}) {
    if (detail.find(" " + value + ",") == std::string::npos) continue;
    std::printf(
        "\n%s is the filler that the CPU backend puts in new memory: nothing wrote there.\n",
        value.c_str());
    return;
  }
}

void print_output(const std::string& output) {
  constexpr int most_lines = 10;
  if (!output.empty()) std::puts("\nIt printed:");
  std::istringstream lines(output);
  int count = 0;
  for (std::string line; std::getline(lines, line) && count <= most_lines; ++count) {
    std::printf("  %.160s\n", count < most_lines ? line.c_str() : "...");
  }
}

}  // namespace

checker::Tried checker::attempt(const std::vector<Trial>& trials, unsigned seconds) {
  notes() = {};
  const auto work = [&]() -> Outcome {
    setenv("COURSE_SEED", std::to_string(trials.front().seed).c_str(), 1);
    watch::begin([](const std::string& diagnosis) { add(notes().diagnoses, diagnosis); });
    for (const Trial& trial : trials) {
      Outcome outcome = run_trial(trial);
      if (!outcome.ok()) return outcome;
    }
    return {};
  };
  Isolated ran = isolate(work, seconds);
  return {std::move(ran), notes().own_limit};
}

void checker::print_failure(const Tried& tried) {
  const Outcome& outcome = tried.ran.outcome;
  std::printf("%s", notes().remarks.data());
  if (outcome.ok()) {
    std::puts("The result is right, but only by luck:");
  } else {
    const std::string verdict(name(outcome.verdict));
    std::printf("  %-11s%s\n", verdict.c_str(), outcome.detail.c_str());
  }
  explain_filler<short, unsigned short, int, unsigned, long, unsigned long, float, double>(
      outcome.detail);
  if (notes().diagnoses[0] != '\0') std::printf("\n%s", notes().diagnoses.data());
  print_output(tried.ran.output);
}

Case one_after_another(Case first, Case second) {
  return [first = std::move(first), second = std::move(second)] {
    Outcome outcome = first();
    if (!outcome.ok()) return outcome;
    remark("", "That call was right. This one came next:");
    return second();
  };
}

Outcome within_memory(const Outcome& outcome, std::size_t bytes, std::size_t pinned_bytes) {
  const watch::Seen seen = watch::so_far();
  const auto too_much = [](std::size_t taken, const std::string& kind, std::size_t plenty) {
    return Outcome{Verdict::wrong, "the result is right, but took " + with_commas(taken) +
                                       " bytes of " + kind + " memory where " +
                                       with_commas(plenty) + " is plenty"};
  };
  if (!outcome.ok()) return outcome;
  if (seen.most_device_bytes > bytes) return too_much(seen.most_device_bytes, "device", bytes);
  const std::size_t plenty = std::max(bytes, pinned_bytes);
  if (seen.most_pinned_bytes > plenty) return too_much(seen.most_pinned_bytes, "pinned", plenty);
  return outcome;
}

void remark(const std::string& name, const std::string& text) {
  constexpr std::size_t name_width = 11;
  const std::string padding(name_width - std::min(name.size(), name_width - 1), ' ');
  add(notes().remarks, "  " + name + padding + text + "\n");
}

}  // namespace course
