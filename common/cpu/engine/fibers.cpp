#include "engine/fibers.hpp"

#include <sys/mman.h>

#include "engine/state.hpp"

namespace cpu {
namespace {

constexpr std::size_t guard_size = 64 << 10;
char* stacks = nullptr;

// Fibers are reused and never end, so no stack comes back.
struct StackSupply {
  static boost::context::stack_context allocate() {
    static std::size_t made = 0;
    if (!stacks) {
      char* range = reserve_addresses((most_fibers + 1) * stack_size);
      stacks = range + stack_size - reinterpret_cast<std::uintptr_t>(range) % stack_size;
      madvise(stacks, most_fibers * stack_size, MADV_NOHUGEPAGE);
    }
    char* bottom = stacks + made * stack_size;
    mprotect(bottom, guard_size, PROT_NONE);
    // Stacks that all started at a multiple of their size would crowd a few sets of each cache.
    const std::size_t stagger = made++ % 61 * (4096 + 64);
    boost::context::stack_context stack{};
    stack.size = stack_size - guard_size - stagger;
    stack.sp = bottom + stack_size - stagger;
    return stack;
  }
  static void deallocate(boost::context::stack_context&) {}
};

}  // namespace

bool on_any_stack(const void* address) {
  const std::size_t offset = static_cast<const char*>(address) - stacks;
  return stacks && offset < most_fibers * stack_size;
}

Fiber make_fiber(void (*body)()) {
  return {std::allocator_arg, StackSupply(), [body](Fiber&& previous) {
            parking->swap(previous);
            body();
            return Fiber();
          }};
}

}  // namespace cpu
