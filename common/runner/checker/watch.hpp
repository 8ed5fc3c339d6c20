// What the checker learns about the learner's code as it runs. Only the CPU backend can tell, and
// an answer always runs there first. On a GPU these see nothing.
#pragma once

#include <course/workshop.hpp>

#include <map>
#include <string>

namespace course::watch {

using ByLine = std::map<std::string, std::uint64_t>;  // each line is "file:number"

inline std::uint64_t total_of(const ByLine& lines) {
  std::uint64_t total = 0;
  for (const auto& [line, count] : lines) total += count;
  return total;
}

struct Seen {
  std::size_t most_device_bytes = 0, most_pinned_bytes = 0;  // at once
  std::size_t most_threads = 0;                              // in one launch
  bool uses_shared_memory = false;
};

// Call these in the process that runs the learner's code. `tell` is given each diagnosis.
void begin(void (*tell)(const std::string&));
Seen so_far();

// These take a while, if there is any line to look up.
ByLine bytes_not_freed();
std::map<Cost, ByLine> costs();  // those that the profiler does not count

}  // namespace course::watch
