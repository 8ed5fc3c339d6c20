// The table of memory that kernels may use.
//
// Allocations come from one reserved range of addresses, the arena, with a gap after each.
// Addresses are not reused until the range runs out, so a stale or stray pointer still says whose
// it was.
#pragma once

#include <cpu/launch.h>

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace cpu {

enum class Space { device, managed, pinned, heap, shared, dynamic_shared, variable };

struct Allocation {
  char* begin;
  std::size_t size;
  Space space;
  bool live = true;
  bool pooled = false;  // from cudaMallocAsync
  bool free_is_queued = false;
  std::size_t pitch = 0, width = 0;  // from cudaMallocPitch
  Shape shape{};                     // for a variable
  // A __device__ variable has one address here. On a GPU, the host's name for it has another.
  bool is_constant = false;     // and so the host may read its own copy
  bool address_asked = false;   // the host has been given the device's address
  bool in_symbol_copy = false;  // the runtime itself is using that address
  bool given_by_host = false;   // a kernel has been given the host's
  // What bytes hold before anything writes them. Filling a large allocation would commit its pages.
  char filler = size <= (64 << 20) ? '\xCD' : '\0';

  bool holds(const void* address, std::size_t bytes) const {
    const std::size_t offset = static_cast<const char*>(address) - begin;
    return live && offset <= size && bytes <= size - offset;
  }
  bool host_may_use() const { return space == Space::managed || space == Space::pinned; }
  bool is_shared() const { return space == Space::shared || space == Space::dynamic_shared; }
};

inline constexpr std::size_t arena_size = std::size_t{1} << 37;
inline constexpr std::size_t gap = 1 << 16;
inline constexpr std::size_t reach = gap / 2;  // an address this close belongs to the allocation

namespace table {

// Until the arena is reserved, it lies where no address does.
inline std::uintptr_t arena = std::uintptr_t{1} << 62;
inline Allocation** owners = nullptr;  // one for each `reach` bytes of the arena

// Allocations outside the arena that were found lately.
inline std::array<Allocation*, 256> recent{};
inline Allocation*& recent_at(const void* address) {
  return recent[reinterpret_cast<std::uintptr_t>(address) / 4 % recent.size()];
}

// The allocations outside the arena lie within these bounds, and each of their lines has its bit
// set.
inline std::uintptr_t outside_begin = UINTPTR_MAX, outside_end = 0;
inline constexpr std::size_t line_bytes = 64;
inline std::bitset<1 << 20> outside_lines;

}  // namespace table

inline std::size_t arena_offset(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) - table::arena;
}
inline bool in_arena(const void* address) { return arena_offset(address) < arena_size; }

// False for nearly all of the host's ordinary memory.
[[gnu::always_inline]] inline bool may_be_allocated(const void* address) {
  const auto number = reinterpret_cast<std::uintptr_t>(address);
  if (in_arena(address)) return true;
  return number >= table::outside_begin && number < table::outside_end &&
         table::outside_lines[number / table::line_bytes % table::outside_lines.size()];
}

// A quick guess at the allocation that holds `address`. It may be wrong, or null.
inline const Allocation* likely_holder(const void* address) {
  if (in_arena(address)) return table::owners[arena_offset(address) / reach];
  return table::recent_at(address);
}

// The allocation, live or not, that `address` is in or, in the arena, within reach of.
Allocation* nearest(const void* address);

// The live allocation that holds all these bytes, if there is one.
Allocation* holding(const void* address, std::size_t bytes);

void for_each_allocation(const std::function<void(Allocation&)>& visit);  // that is live

std::size_t device_capacity();
std::size_t bytes_in_use(Space space);

Allocation* allocate(std::size_t bytes, Space space);            // null if there is no room
Allocation& adopt(void* begin, std::size_t bytes, Space space);  // memory outside the arena
void renew(const Allocation& allocation);                        // as if just allocated
void release(Allocation& allocation);
void release_all();

}  // namespace cpu
