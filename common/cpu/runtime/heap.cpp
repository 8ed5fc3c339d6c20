// malloc, free, new and delete in a kernel.
#include "engine/access.hpp"
#include "runtime/allocation.hpp"
#include "runtime/call.hpp"

using namespace cpu;

namespace {

void* heap_allocate(size_t bytes) {
  const InMode backend(Mode::backend);
  heap_has_been_used = true;
  const size_t usable = heap_limit - heap_limit / 64;  // A GPU's heap has overheads too.
  const bool fits = bytes <= usable - bytes_in_use(Space::heap);
  const Allocation* allocation = fits ? allocate(bytes, Space::heap) : nullptr;
  heap_has_refused |= !allocation;
  return allocation ? allocation->begin : nullptr;
}

// `bytes` is the size that a delete takes the object for, if it says.
void heap_free(void* pointer, std::optional<size_t> bytes, const void* code) {
  const InMode backend(Mode::backend);
  if (!pointer) return;
  if (const std::optional<Cause> cause = why_not_freeable(pointer, Space::heap)) {
    fault(here(*cause, pointer));
  } else {
    Allocation& block = *nearest(pointer);
    if (bytes && *bytes != block.size && is_first_at(code, Cause::deleted_as_other_type)) {
      fault(here(Cause::deleted_as_other_type, pointer, *bytes));
    }
    // Like a write, it must be ordered after every use.
    {
      const InMode kernel(Mode::kernel);
      perform_plain(block.begin, block.size, code, true);
    }
    if (block.live) release(block);
  }
}

}  // namespace

// The linker sends malloc, free, new and delete here. In a kernel they use the device heap.
#define ALLOCATOR(name)                                    \
  extern "C" void* __real_##name(size_t);                  \
  extern "C" void* __wrap_##name(size_t bytes) {           \
    if (mode == Mode::kernel) return heap_allocate(bytes); \
    return __real_##name(bytes);                           \
  }
#define DEALLOCATOR(name, stated_size)                                                             \
  extern "C" void __real_##name(void*, size_t);                                                    \
  extern "C" void __wrap_##name(void* pointer, size_t bytes) {                                     \
    if (mode == Mode::kernel) return heap_free(pointer, stated_size, __builtin_return_address(0)); \
    __real_##name(pointer, bytes);                                                                 \
  }
ALLOCATOR(malloc)
ALLOCATOR(_Znwm)
ALLOCATOR(_Znam)
DEALLOCATOR(free, std::nullopt)
DEALLOCATOR(_ZdlPv, std::nullopt)
DEALLOCATOR(_ZdaPv, std::nullopt)
DEALLOCATOR(_ZdlPvm, bytes)
DEALLOCATOR(_ZdaPvm, std::nullopt)
