// What happens at a load or store: whether it may go ahead, and whether another thread runs first.
#pragma once

#include <cpu/threads.h>

#include "engine/events.hpp"
#include "engine/fibers.hpp"
#include "engine/memory.hpp"
#include "engine/scheduler.hpp"
#include "engine/state.hpp"
#include "engine/streams.hpp"

namespace cpu {

// Whether the engine has any interest in the running code's use of `address`.
inline bool is_watched(const void* address) {
  if (mode == Mode::kernel) return !on_own_stack(address);
  if (!may_be_allocated(address) || mode == Mode::backend) return false;
  if (mode == Mode::thrust || work_is_outstanding) return true;
  const Allocation* allocation = likely_holder(address);
  return !allocation || !allocation->host_may_use() || !allocation->holds(address, 1);
}

// The stream that Thrust must wait for before it next uses device memory itself, if there is one.
inline thread_local Stream* thrust_has_yet_to_wait_for = nullptr;

// Announces an access to a watched address. It does not return if the access is fatal.
void perform(Access access);
void perform_plain(const char* address, std::size_t bytes, const void* code, bool writes);

inline void note_use(const Allocation& allocation) {
  this_block->has_worked |= allocation.space == Space::device || allocation.space == Space::managed;
}

// Nearly every access is a plain one by a kernel, within bounds, with no switch of threads due. For
// those this finds all that perform() would announce, so that the caller may tell the tools itself.
struct Routine {
  const Allocation* allocation = nullptr;  // null if the access needs perform()
  SiteId site = no_site;
};
inline Routine as_routine(const void* address, std::size_t bytes, const void* code, bool writes) {
  const Allocation* allocation = likely_holder(address);
  if (!allocation || !allocation->holds(address, bytes)) return {};
  const SiteId site = this_kernel->sites->recall(code);
  if (site == no_site || uses_up_turn(writes)) return {};
  note_use(*allocation);
  return {allocation, site};
}

// The compiler hooks reads of these two, as their type has a constructor. They are constant for the
// whole launch, so no tool could find a fault in one.
inline bool is_in_launch_size(const void* address) {
  const auto is_in = [&](const dim3& size) {
    return address == &size.x || address == &size.y || address == &size.z;
  };
  return is_in(blockDim) || is_in(gridDim);
}

// Host code has read a volatile or an atomic. If it keeps doing so, it is waiting for the device.
void host_polls(const void* address);

}  // namespace cpu
