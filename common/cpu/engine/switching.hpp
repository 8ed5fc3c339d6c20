// Leaves one stack for another.
//
// Boost.Context does it on any processor. On x86-64 it also swaps the floating-point modes, and
// throws off the prediction of returns, which together take most of a barrier's time. So there the
// backend has a switch of its own.
#pragma once

#include <span>
#include <utility>

#ifndef __x86_64__
#include <boost/context/fiber.hpp>
#endif

namespace cpu {

#ifdef __x86_64__

// Code that is waiting to go on, or none.
class Fiber {
 public:
  Fiber() = default;
  explicit Fiber(void* registers) : registers_(registers) {}
  Fiber(Fiber&& other) noexcept : registers_(std::exchange(other.registers_, nullptr)) {}

  explicit operator bool() const { return registers_ != nullptr; }

 private:
  friend void prefetch(const Fiber& fiber);
  friend void switch_fiber(Fiber& self, Fiber&& next);

  void* registers_ = nullptr;  // on top of its stack
};

// A block's stacks do not fit in the nearest cache, so ask for the next one's top a turn ahead.
[[gnu::always_inline]] inline void prefetch(const Fiber& fiber) {
  if (!fiber) return;
  for (int line = 0; line < 4; ++line) {
    __builtin_prefetch(static_cast<const char*>(fiber.registers_) + 64 * line);
  }
}

extern "C" void cpu_switch_stacks(void** leaving, void* entering);

// Runs `next`. It returns when some other fiber switches to `self`.
inline void switch_fiber(Fiber& self, Fiber&& next) {
  cpu_switch_stacks(&self.registers_, std::exchange(next.registers_, nullptr));
}

#else

using Fiber = boost::context::fiber;

inline void prefetch(const Fiber&) {}

// Where the fiber that is leaving wants to be kept.
inline Fiber* parking = nullptr;

inline void switch_fiber(Fiber& self, Fiber&& next) {
  parking = &self;
  Fiber previous = std::move(next).resume();
  parking->swap(previous);
}

#endif

// A fiber that will run `body`, which never returns. The stack ends at a multiple of 16.
Fiber fiber_on(std::span<char> stack, void (*body)());

}  // namespace cpu
