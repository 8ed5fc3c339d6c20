#include "tools/unwritten.hpp"

#include <sys/mman.h>

#include <cstring>

#include "engine/state.hpp"
#include "tools/suspects.hpp"
#include "tools/toolbox.hpp"

namespace cpu {
namespace {

using namespace unwritten;

bool nothing_wrote(const Access& access) {
  for (const char& byte : std::span(access.address, access.bytes)) {
    if (!is_unwritten(*access.allocation, &byte)) return false;
  }
  return true;
}

// Thrust's copies may carry along bytes that nothing wrote, as cudaMemcpy may.
bool uses_the_value(const Access& access) {
  const bool only_replaces = access.operation == Operation::exchange;
  const bool writer_may_have_faulted = sticky_error != cudaSuccess;
  return access.reads() && !only_replaces && !thrust_is_copying && !writer_may_have_faulted;
}

Cause why_unwritten(const Access& access) {
  const Allocation& allocation = *access.allocation;
  const bool in_padding =
      allocation.pitch != 0 &&
      (access.address - allocation.begin) % allocation.pitch >= allocation.width;
  return in_padding ? Cause::unwritten_padding : Cause::unwritten;
}

class Unwritten final : public Tool {
 public:
  void allocated(const Allocation&) override {
    if (!flags) flags = reserve_addresses(arena_size);
  }
  void renewed(const Allocation& allocation) override {
    std::memset(flag_of(allocation.begin), 0, allocation.size);
  }
  void freed(const Allocation& allocation) override {
    if (!is_tracked(allocation)) return;
    is_written_whole(allocation) = false;
    madvise(flag_of(allocation.begin), allocation.size, MADV_DONTNEED);
  }

  void kernel_accesses(const Access& access) override {
    if (!access.allocation->holds(access.address, access.bytes)) return;
    if (uses_the_value(access) && nothing_wrote(access))
      suspects::add(access, why_unwritten(access));
    if (access.writes()) note_write(*access.allocation, access.address, access.bytes);
  }

  void thrust_accesses(const Access& access) override {
    if (access.writes() && access.allocation->holds(access.address, access.bytes)) {
      note_write(*access.allocation, access.address, access.bytes);
    }
  }

  void work_transfers(const Transfer& transfer) override {
    const Allocation* target = holding(transfer.to, transfer.bytes);
    if (!target || !is_tracked(*target)) return;
    const Allocation* source = holding(transfer.from, transfer.bytes);
    if (source && has_flags(*source)) {
      if (std::exchange(is_written_whole(*target), false)) {
        note_write(*target, target->begin, target->size);
      }
      std::memmove(flag_of(transfer.to), flag_of(transfer.from), transfer.bytes);
    } else if (transfer.bytes == target->size && !target->is_shared()) {
      is_written_whole(*target) = true;
    } else {
      note_write(*target, transfer.to, transfer.bytes);
    }
  }

  void collect(Findings&) override {}  // All that it finds are suspects.
};

}  // namespace

Tool& unwritten_tool() { return the<Unwritten>(); }

}  // namespace cpu
