// Neighbouring threads most often use neighbouring cells, so that a page's stamps rise in even
// steps. Then a few numbers give them all, exactly, and its arrays can serve another page.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tools/races/stamp.hpp"

namespace cpu::races {

// The stamps of `count` cells from `cell`.
struct Progression {
  Stamp first, step;
  std::uint16_t cell, count;
  std::uint8_t array;  // which of its page's
};

// Appends those that make up `stamps`. False, with the work left undone, if they would save little.
inline bool describe(std::span<const Stamp> stamps, std::uint8_t array,
                     std::vector<Progression>& progressions) {
  const std::size_t too_many = progressions.size() + stamps.size() / 16;
  for (std::size_t first = 0, end = 0; first < stamps.size(); first = end) {
    if (progressions.size() == too_many) return false;
    end = first + 1;
    const Stamp step = end < stamps.size() ? stamps[end] - stamps[first] : 0;
    while (end < stamps.size() && stamps[end] - stamps[end - 1] == step) ++end;
    progressions.push_back(
        {stamps[first], step, std::uint16_t(first), std::uint16_t(end - first), array});
  }
  return true;
}

inline void spell_out(const Progression& progression, Stamp* stamps) {
  Stamp next = progression.first;
  for (Stamp& stamp : std::span(stamps + progression.cell, progression.count)) {
    stamp = next;
    next += progression.step;
  }
}

}  // namespace cpu::races
