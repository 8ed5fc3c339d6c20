// What a chapter's check.cpp uses to check the learner's exercise.
#pragma once

#include <course/chapter.hpp>

#include <algorithm>
#include <functional>
#include <map>

namespace course {

// Makes one input, calls the learner's function, and compares its result.
using Case = std::function<Outcome()>;

// docs/commands.md says what each counts.
enum class Cost {
  allocations,
  copies,
  downloaded_bytes,
  launches,
  waits,
  sectors,
  conflicts,
  turns,
  default_stream,
  pageable,
  not_destroyed,
  unchecked
};

// Something that the exercise's text demands, and that right results do not prove. Only the CPU
// backend tries it, in a process of its own.
struct Rule {
  std::string complaint;
  std::function<bool()> is_broken;
};

// What a rule can ask about the learner's code.
struct Usage {
  std::size_t launches, default_stream_launches, downloads, downloaded_bytes, pageable_uploads;
  std::size_t sectors_written;  // of device memory, 32 bytes each
  bool uses_shared_memory;
};
Usage usage_of(const Case& run);

// Whether `run` passes though no kernel runs, and the device's sets and copies leave junk.
bool passes_with_no_device(const Case& run);

struct Exercise {
  // Each dimension of the input at its edges, and past the limits that an answer might assume.
  std::vector<Case> extremes;
  std::size_t largest_size;  // that check_exercise can be given

  // The most that a good answer spends on one input. The last two costs are always 0.
  std::string par_input;
  Case par_case;
  std::map<Cost, std::uint64_t> par;

  std::vector<Rule> rules{};
};

// check.cpp defines these two. The first is a case for an ordinary input of about this size.
Outcome check_exercise(const Input& input);
Exercise describe_exercise();

// Sizes past the 48 KiB of a block's shared memory, a grid's 65,535 rows, and 1,024 full blocks.
inline constexpr std::size_t past_shared_memory = 12'401, past_grid_rows = 70'001,
                             past_a_million = 1'100'003;

// A value, or a few elements of a sequence from `first` on.
template <class T>
std::string preview(const T& value, std::size_t first = 0, std::size_t most = 8) {
  if constexpr (detail::Sequence<T>) {
    const std::size_t end = std::min(std::size(value), first + most);
    std::string text = first > 0 ? "..." : "";
    for (std::size_t i = first; i < end; ++i) {
      if (i > 0) text += ", ";
      text += preview(value[i], 0, most / 2);
    }
    if (end < std::size(value)) text += ", ...";
    return "{" + text + "}";
  } else {
    return show(value);
  }
}

// Adds a line to what the learner is shown if this case fails, even by crashing.
void remark(const std::string& name, const std::string& text);

template <class T>
T given(const std::string& name, T value) {
  remark(name, preview(value));
  return value;
}

// Shows the two around their first difference. In a sequence of rows, that is within one row.
template <class T>
void show_difference(const std::vector<T>& got, const std::vector<T>& want,
                     const std::string& row) {
  const std::size_t at = std::ranges::mismatch(got, want).in1 - got.begin();
  if constexpr (detail::Sequence<T>) {
    if (at < got.size() && at < want.size()) {
      show_difference(got[at], want[at], "[" + std::to_string(at) + "]");
      return;
    }
  }
  const bool start_will_do = at < 8 || got == want;
  const std::size_t first = start_will_do ? 0 : at - 3;
  remark("got" + row, preview(got, first));
  remark("want" + row, preview(want, first));
}

template <class T>
Outcome expect(const std::vector<T>& got, const std::vector<T>& want) {
  show_difference(got, want, "");
  return compare(got, want);
}

// For an answer that keeps something from one call to the next.
Case one_after_another(Case first, Case second);

// `outcome`, unless the learner's code held more than this much device memory at once. It may hold
// as much pinned memory too, or `pinned_bytes` if that is more.
Outcome within_memory(const Outcome& outcome, std::size_t bytes, std::size_t pinned_bytes = 0);

// Whole numbers as floats: they print briefly, and their sums and products are exact.
inline std::vector<float> whole_floats(std::size_t count, std::uint64_t seed) {
  const std::vector<int> numbers = random_values<int>(count, seed);
  return {numbers.begin(), numbers.end()};
}

// Quarters of both signs, whose sums are exact too.
inline std::vector<float> signed_quarters(std::size_t count, std::uint64_t seed) {
  std::vector<float> values;
  for (const int quarters : random_values<int>(count, seed, -400, 400))
    values.push_back(static_cast<float>(quarters) / 4);
  return values;
}

}  // namespace course
