// Finds reads of device and shared memory that nothing wrote. This is the part that every access
// runs.
#pragma once

#include <array>
#include <cstddef>

#include "engine/memory.hpp"

// The C library's own. A call of memset would go to the hook, and be taken for the program's.
extern "C" void* __real_memset(void*, int, std::size_t);

namespace cpu::unwritten {

// One for each byte of the arena, set once the byte is written.
inline char* flags = nullptr;
inline char* flag_of(const void* address) { return flags + arena_offset(address); }

// The backend cannot see every write to the rest.
inline bool is_tracked(const Allocation& allocation) {
  return !allocation.host_may_use() && allocation.space != Space::variable;
}

// Most allocations are written whole by one copy, and then their flags need take no memory. Each
// begins at a multiple of `gap`.
inline std::array<bool, arena_size / gap> written_whole{};
inline bool& is_written_whole(const Allocation& tracked) {
  return written_whole[arena_offset(tracked.begin) / gap];
}
inline bool has_flags(const Allocation& allocation) {
  return is_tracked(allocation) && !is_written_whole(allocation);
}

// A byte must still hold the filler too: the compiler hides a few writes from the hooks.
inline bool is_unwritten(const Allocation& allocation, const char* byte) {
  return *byte == allocation.filler && has_flags(allocation) && *flag_of(byte) == 0;
}

template <std::size_t bytes>
void set_flags(const char* address) {
  __builtin_memset(flag_of(address), 1, bytes);  // a single store
}

inline void note_write(const Allocation& allocation, const char* address, std::size_t bytes) {
  if (has_flags(allocation)) __real_memset(flag_of(address), 1, bytes);
}

}  // namespace cpu::unwritten
