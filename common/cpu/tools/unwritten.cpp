#include "tools/unwritten.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "engine/state.hpp"
#include "tools/suspects.hpp"
#include "tools/toolbox.hpp"

namespace cpu {

void unwritten::note_write(const Allocation& allocation, const char* address, std::size_t bytes) {
  if (!has_flags(allocation)) return;
  const char* const end = address + bytes;
  while (address < end && bit_of(address) != 0) set_flags<1>(address++);
  const std::size_t eights = (end - address) / 8;
  if (eights > 0) __real_memset(flags_around(address), 0xFF, eights);
  for (address += 8 * eights; address < end; ++address) set_flags<1>(address);
}

namespace {

using namespace unwritten;

std::size_t bytes_of_flags(const Allocation& allocation) { return (allocation.size + 7) / 8; }

// Where pages are larger than the gaps between allocations' flags, they cannot be given back.
void clear_flags(const Allocation& allocation) {
  if (getpagesize() <= static_cast<int>(gap / 8)) {
    madvise(flags_around(allocation.begin), bytes_of_flags(allocation), MADV_DONTNEED);
  } else {
    std::memset(flags_around(allocation.begin), 0, bytes_of_flags(allocation));
  }
}

// The two ranges may overlap.
void copy_flags(const Transfer& transfer) {
  const std::vector<unsigned char> source(flags_around(transfer.from),
                                          flags_around(transfer.from + transfer.bytes) + 2);
  const unsigned start = bit_of(transfer.from);
  for (std::size_t done = 0, count = 0; done < transfer.bytes; done += count) {
    const char* to = transfer.to + done;
    count = std::min<std::size_t>(8 - bit_of(to), transfer.bytes - done);
    const std::size_t at = start + done;
    const unsigned bits = (source[at / 8] | source[at / 8 + 1] << 8) >> at % 8 << bit_of(to);
    const unsigned mask = ((1U << count) - 1) << bit_of(to);
    *flags_around(to) = (*flags_around(to) & ~mask) | (bits & mask);
  }
}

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
    if (!flags) flags = reinterpret_cast<unsigned char*>(reserve_addresses(arena_size / 8));
  }
  void renewed(const Allocation& allocation) override {
    std::memset(flags_around(allocation.begin), 0, bytes_of_flags(allocation));
  }
  void freed(const Allocation& allocation) override {
    if (!is_tracked(allocation)) return;
    is_written_whole(allocation) = false;
    clear_flags(allocation);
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
      copy_flags(transfer);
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
