#include "tools/profile/call_counter.hpp"

#include <string_view>

#include "engine/grid.hpp"
#include "engine/memory.hpp"
#include "engine/state.hpp"
#include "engine/streams.hpp"

namespace cpu::profile {
namespace {

// Most of Thrust's copies and algorithms are host code here. What one would be on a GPU shows in
// the device memory that it uses.
struct ThrustUse {
  bool is_element = false;  // device_vector[i]
  bool is_copy = false, launched = false;
  std::size_t read = 0, written = 0;
};
thread_local ThrustUse thrust_use;

Call direction_of(bool from_device, bool to_device) {
  if (!from_device) return Call::upload;
  return to_device ? Call::device_copy : Call::download;
}

}  // namespace

bool is_on_device(const char* address) {
  const Allocation* allocation = holding(address, 1);
  return allocation && allocation->space != Space::pinned;
}

void CallCounter::allocated(const Allocation& allocation) {
  if (!this_thread && !allocation.is_shared()) {
    sites_.here(counts_)[Call::allocation] += {1, allocation.size};
  }
}

void CallCounter::work_queued(const Work& work) {
  if (work.task.kind != Task::Kind::kernel) return;
  counts_[work.task.queued_at][Call::launch] += {1};
  thrust_use.launched = true;
}

void CallCounter::launch_begins() {
  const std::size_t threads = volume(this_kernel->grid) * volume(this_kernel->block);
  counts_[this_work->task.queued_at][Call::launch].threads += threads;
}

void CallCounter::work_transfers(const Transfer& transfer) {
  if (this_work->task.kind == Task::Kind::set) return;
  const bool from_device = is_on_device(transfer.from), to_device = is_on_device(transfer.to);
  if (!from_device && !to_device) return;
  direction_ = direction_of(from_device, to_device);
  copied_ += transfer.bytes;
}

// A copy on the default stream is counted as a copy, and not as a wait too.
void CallCounter::work_ends() {
  const bool was_copy = copied_ > 0;
  if (was_copy) counts_[this_work->task.queued_at][direction_] += {1, std::exchange(copied_, 0)};
  const bool was_in_background = was_copy && this_work->end.stream != &default_stream();
  worth_waiting_for_ |= this_work->task.kind == Task::Kind::kernel || was_in_background;
}

void CallCounter::host_waited(const Point&) { host_waited_for_all(); }

void CallCounter::host_waited_for_all() {
  if (std::exchange(worth_waiting_for_, false)) sites_.here(counts_)[Call::wait] += {1};
}

void CallCounter::thrust_begins(const char* name) {
  const std::string_view function = name;
  const bool is_element = function.ends_with("get_value") || function.ends_with("assign_value");
  thrust_use = {is_element, is_element || thrust_is_copying};
}

void CallCounter::thrust_accesses(const Access& access) {
  if (thrust_use.is_element && access.allocation->host_may_use()) return;
  if (access.reads()) thrust_use.read += access.bytes;
  if (access.writes()) thrust_use.written += access.bytes;
}

void CallCounter::thrust_returns() {
  const auto [is_element, is_copy, launched, read, written] = thrust_use;
  if (read + written == 0 || launched) return;
  std::map<Call, CallCount>& calls = sites_.here(counts_);
  if (is_copy) {
    calls[direction_of(read > 0, written > 0)] += {1, std::max(read, written), is_element};
  } else {
    calls[Call::launch] += {.times = 1, .threads = read + written};  // at most
    calls[Call::wait] += {1};
  }
}

}  // namespace cpu::profile
