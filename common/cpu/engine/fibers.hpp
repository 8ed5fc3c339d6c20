// The stacks that a kernel's threads run on.
#pragma once

#include <boost/context/fiber.hpp>

#include <cstddef>
#include <cstdint>

namespace cpu {

using Fiber = boost::context::fiber;

inline constexpr std::size_t stack_size = 1 << 20;    // each is aligned to its size
inline constexpr std::size_t most_fibers = 24 << 10;  // Linux allows 65,530 mappings; each takes 2

// Call it on a fiber.
inline bool on_own_stack(const void* address) {
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_dwarf_cfa());
  return (reinterpret_cast<std::uintptr_t>(address) ^ here) < stack_size;
}
bool on_any_stack(const void* address);

// A fiber that will run `body`, which never returns.
Fiber make_fiber(void (*body)());

// Where the fiber that is leaving wants to be kept.
inline Fiber* parking = nullptr;

// Runs `next`. It returns when some other fiber switches to `self`.
[[gnu::always_inline, gnu::flatten]] inline void switch_fiber(Fiber& self, Fiber&& next) {
  parking = &self;
  Fiber previous = std::move(next).resume();
  parking->swap(previous);
}

}  // namespace cpu
