#include "tools/shortcuts.hpp"

#include <span>

#include "tools/unwritten.hpp"

namespace cpu::shortcuts {
namespace {

// A hook may not allocate, as the program's `new` in a kernel takes device memory.
std::array<Shortcut*, all.size()> opened;
std::size_t opened_count = 0;

void close_all() {
  for (Shortcut* shortcut : std::span(opened.data(), opened_count)) shortcut->code = nullptr;
  opened_count = 0;
}

// Within a launch, only a free changes an allocation. The engine must also see each block use
// memory once; and every launch, which has sites of its own, begins with a block that takes over.
class Closer final : public Listener {
 public:
  void freed(const Allocation&) override { close_all(); }
  void block_takes_over() override { close_all(); }
};

}  // namespace

void open(const void* code, std::size_t bytes, const Routine& routine) {
  const Allocation& allocation = *routine.allocation;
  if (!in_arena(allocation.begin)) return;  // Only its pages can be simple.
  Shortcut& shortcut = at(code);
  if (!shortcut.code) opened[opened_count++] = &shortcut;
  shortcut = {.code = code,
              .begin = allocation.begin,
              .count = allocation.size / bytes,
              .site = routine.site,
              .filler = allocation.filler,
              .has_flags = unwritten::has_flags(allocation)};
}

Listener& closer() { return the<Closer>(); }

}  // namespace cpu::shortcuts
