// Runs a grid. A thread runs until it ends, waits or uses up its turn, and a few blocks are
// resident at once. Threads that never wait run one after another on the same fiber.
#pragma once

#include <cpu/types.h>

#include "engine/grid.hpp"

namespace cpu {

void run_grid(const Kernel& kernel);

// Plain accesses until the next switch of threads. A switch just before a store is what loses an
// update. The rarer one before a load lets a thread that spins make way for the one it waits for.
struct Turn {
  long reads_left, writes_left;
};
inline Turn turn{};

inline bool uses_up_turn(bool writes) {
  long& left = writes ? turn.writes_left : turn.reads_left;
  return --left < 0;
}
void end_turn();

enum class Yield { waiting, turn_is_over };
void yield(Yield why);

// Lets the block's other threads run first, and uses up no turn. It keeps threads in step.
void step_aside();

// Moves on to the next thread, and returns its fiber: none if it is the same thread.
Fiber pick_fiber();

// Until something puts this thread back in its block's ready queue. After a switch the processor
// mispredicts every return, so this is inlined, to leave as few as can be.
[[gnu::always_inline]] inline void suspend() {
  Thread& self = *this_thread;
  self.waits_at = static_cast<const char*>(__builtin_dwarf_cfa());
  if (Fiber next = pick_fiber()) switch_fiber(self.fiber, std::move(next));
}

// Stops the kernel, as a fault does on a GPU, and leaves `error` stuck.
[[noreturn]] void abort_kernel(cudaError_t error);

// As that, but the other threads go on for a while first, so that this fault does not hide theirs.
// Nothing that they compute can be seen, as every later call fails.
[[noreturn]] void abort_thread(cudaError_t error);

}  // namespace cpu
