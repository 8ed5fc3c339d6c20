// An instruction that has used an allocation most often uses it again. A shortcut keeps what the
// engine said the first time, so that a hook need only compare the address with two bounds.
//
// It keeps nothing about races or about what has been written: those are checked at every access.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/access.hpp"

namespace cpu::shortcuts {

struct alignas(32) Shortcut {
  const void* code;      // null if it is closed
  std::uintptr_t begin;  // of the allocation
  std::size_t starts;    // how many addresses from there leave room for the access
  SiteId site;
  char filler;
  bool has_flags;  // for what has been written

  bool leads_to(std::uintptr_t address, const void* from) const {
    if (code != from) [[unlikely]]
      return false;
    return address - begin < starts;
  }
};

inline std::array<Shortcut, 2048> all{};

inline Shortcut& at(const void* code) {
  return all[reinterpret_cast<std::uintptr_t>(code) / 8 % all.size()];
}

// For an instruction whose every access is of `bytes`, and which has just made a routine one.
void open(const void* code, std::size_t bytes, const Routine& routine);

// Closes them all whenever the engine's answer could change.
Listener& closer();

}  // namespace cpu::shortcuts
