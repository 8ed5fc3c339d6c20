// Finds reads of device and shared memory that nothing wrote. This is the part that every access
// runs.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/memory.hpp"

// The C library's own. A call of memset would go to the hook, and be taken for the program's.
extern "C" void* __real_memset(void*, int, std::size_t);

namespace cpu::unwritten {

// A bit for each byte of the arena, set once the byte is written.
inline unsigned char* flags = nullptr;
inline unsigned char* flags_around(const char* byte) { return flags + arena_offset(byte) / 8; }
inline unsigned bit_of(const char* byte) { return reinterpret_cast<std::uintptr_t>(byte) % 8; }
inline bool flag_of(const char* byte) { return (*flags_around(byte) >> bit_of(byte) & 1) != 0; }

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
  return *byte == allocation.filler && has_flags(allocation) && !flag_of(byte);
}

// `address` is a multiple of `bytes`.
template <std::size_t bytes>
void set_flags(const char* address) {
  if constexpr (bytes < 8) {
    *flags_around(address) |= ((1U << bytes) - 1) << bit_of(address);
  } else {
    __builtin_memset(flags_around(address), 0xFF, bytes / 8);  // a single store
  }
}

void note_write(const Allocation& allocation, const char* address, std::size_t bytes);

}  // namespace cpu::unwritten
