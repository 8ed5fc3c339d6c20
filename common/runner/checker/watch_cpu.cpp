#include <algorithm>
#include <cstring>
#include <string_view>

#include "engine/grid.hpp"
#include "engine/memory.hpp"
#include "engine/state.hpp"
#include "engine/streams.hpp"
#include "report/report.hpp"
#include "report/source.hpp"
#include "tools/guest.hpp"
#include "watch.hpp"

namespace course::watch {
namespace {

using namespace cpu;
using ByTrace = std::map<Trace, std::uint64_t>;

ByLine by_line(const ByTrace& counts) {
  ByLine lines;
  for (const auto& [trace, count] : counts) {
    if (count > 0) lines[line_of(trace).name()] += count;
  }
  return lines;
}

class Memory final : public Listener {
 public:
  std::size_t most_device_bytes = 0, most_pinned_bytes = 0;
  bool uses_shared_memory = false;
  ByTrace bytes_not_freed;

  void allocated(const Allocation& allocation) override {
    uses_shared_memory |= allocation.is_shared();
    if (allocation.is_shared() || allocation.shape.name) return;
    // These are often zero on a GPU too, but nothing promises that.
    if (allocation.host_may_use())
      std::memset(allocation.begin, allocation.filler, allocation.size);
    const auto total = bytes_not_freed.try_emplace(trace()).first;
    total->second += allocation.size;
    totals_[allocation.begin] = total;
    most_device_bytes =
        std::max(most_device_bytes, bytes_in_use(Space::device) + bytes_in_use(Space::managed) +
                                        bytes_in_use(Space::heap));
    most_pinned_bytes = std::max(most_pinned_bytes, bytes_in_use(Space::pinned));
  }

  void freed(const Allocation& allocation) override {
    if (const auto total = totals_.extract(allocation.begin))
      total.mapped()->second -= allocation.size;
  }

 private:
  std::map<const char*, ByTrace::iterator> totals_;  // for each live allocation, that of its line
};

// A dropped status is still seen by the next cudaGetLastError.
class Calls final : public Listener {
 public:
  std::size_t most_threads = 0;
  ByTrace unchecked, on_default_stream, from_pageable;

  ByTrace not_destroyed() const {
    ByTrace counts;
    for (const auto& [handle, made_at] : handles_) ++counts[made_at];
    return counts;
  }
  void handle_made(const void* handle) override { handles_[handle] = trace(); }
  void handle_destroyed(const void* handle) override { handles_.erase(handle); }

  void work_transfers(const Transfer& transfer) override {
    const bool is_copy = this_work->task.kind != Task::Kind::set;
    if (is_copy && !holding(transfer.from, 1)) ++from_pageable[this_work->task.queued_at];
  }

  void status_dropped(const char* call) override {
    const std::string_view name = call;
    const bool only_tidies =
        name.starts_with("cudaFree") || name.ends_with("Destroy") || name.ends_with("Unregister");
    if (!only_tidies) ++unchecked[trace()];
  }
  void launch_gives_status() override { unchecked.erase(last_launch_); }
  void last_error_read() override { unchecked.clear(); }

  void work_queued(const Work& work) override {
    if (!work.task.kernel) return;
    last_launch_ = work.task.queued_at;
    ++unchecked[last_launch_];
    if (work.end.stream == &default_stream()) ++on_default_stream[work.task.queued_at];
  }

  void launch_begins() override {
    most_threads = std::max(most_threads, volume(this_kernel->grid) * volume(this_kernel->block));
  }

 private:
  std::map<const void*, Trace> handles_;
  Trace last_launch_;
};

}  // namespace

void begin(void (*tell)(const std::string&)) {
  const InMode backend(Mode::backend);
  divert_reports = tell;
  add_guest(the<Memory>());
  add_guest(the<Calls>());
}

Seen so_far() {
  const InMode backend(Mode::backend);
  const Memory& memory = the<Memory>();
  return {.most_device_bytes = memory.most_device_bytes,
          .most_pinned_bytes = memory.most_pinned_bytes,
          .most_threads = the<Calls>().most_threads,
          .uses_shared_memory = memory.uses_shared_memory};
}

ByLine bytes_not_freed() {
  const InMode backend(Mode::backend);
  return by_line(the<Memory>().bytes_not_freed);
}

std::map<Cost, ByLine> costs() {
  const InMode backend(Mode::backend);
  const Calls& calls = the<Calls>();
  return {{Cost::unchecked, by_line(calls.unchecked)},
          {Cost::not_destroyed, by_line(calls.not_destroyed())},
          {Cost::default_stream, by_line(calls.on_default_stream)},
          {Cost::pageable, by_line(calls.from_pageable)}};
}

}  // namespace course::watch
