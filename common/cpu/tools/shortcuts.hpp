// An instruction that has used an allocation most often uses it again. A shortcut keeps what the
// engine said the first time, so that a hook need only find the index of the address, and
// compare it with a count.
//
// It keeps nothing about races or about what has been written: those are checked at every access.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "engine/access.hpp"

namespace cpu::shortcuts {

// It sees the allocation as an array, whose elements are of the size that the instruction uses.
struct alignas(32) Shortcut {
  const void* code;  // null if it is closed
  const char* begin;
  std::size_t count;
  SiteId site;
  char filler;
  bool has_flags;  // for what has been written

  template <std::size_t bytes>
  bool has_element_at(const char* address) const {
    // The low bits of a misaligned offset come round to the top.
    return std::rotr(std::size_t(address - begin), std::countr_zero(bytes)) < count;
  }
};

inline std::array<Shortcut, 2048> all{};

inline Shortcut& at(const void* code) {
  // Calls of hooks are seldom less than 8 bytes apart. Counting in bytes spares a hook two shifts.
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(code) * (sizeof(Shortcut) / 8) &
                             (sizeof all - sizeof(Shortcut));
  return *reinterpret_cast<Shortcut*>(reinterpret_cast<char*>(all.data()) + offset);
}

// For an instruction whose every access is of `bytes`, and which has just made a routine one.
void open(const void* code, std::size_t bytes, const Routine& routine);

// Closes them all whenever the engine's answer could change.
Listener& closer();

}  // namespace cpu::shortcuts
