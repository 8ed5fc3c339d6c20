#include "engine/scheduler.hpp"

#include <algorithm>
#include <cfenv>
#include <deque>

#include "engine/collectives.hpp"
#include "engine/events.hpp"
#include "engine/memory.hpp"
#include "engine/random.hpp"
#include "engine/shared.hpp"
#include "engine/state.hpp"

// Programs see these as const: for any one thread they are.
extern uint3 threadIdx, blockIdx;
extern dim3 blockDim, gridDim;

// The C library's own, with no hook in front.
extern "C" void* __real_memcpy(void*, const void*, std::size_t);

namespace cpu {
namespace {

constexpr std::size_t usually_resident = 4;
constexpr unsigned most_reads_in_turn = 1 << 15, most_writes_in_turn = 1 << 13;
constexpr long accesses_of_grace = 512;
constexpr std::chrono::seconds first_news{5};
constexpr long steps_after_a_fault = 1 << 20, steps_in_turn = 1 << 8;

struct Scheduler {
  std::deque<Block> slots;
  std::vector<Fiber> idle;
  Fiber host;

  Scheduler() {
    for (uint3* index : {&threadIdx, &blockIdx}) adopt(index, sizeof *index, Space::variable);
    for (dim3* size : {&blockDim, &gridDim}) adopt(size, sizeof *size, Space::variable);
  }
};

struct Launch {
  std::size_t unstarted;
  Shuffle order{unstarted};
  std::vector<Block*> resident{};
  std::size_t slots_used = 0;
  std::size_t stalled = 0;  // blocks in a row that made way with no thread having ended
  unsigned patience = 4;    // turns start short, so that even a small kernel is interleaved
  std::chrono::steady_clock::time_point started_at = std::chrono::steady_clock::now();
  std::chrono::seconds next_news = first_news;
  long steps_left = steps_after_a_fault;  // a thread that ends is one
};
Launch* running = nullptr;

void tell_of_long_launch() {
  if (std::chrono::steady_clock::now() - running->started_at < running->next_news) return;
  announce(&Listener::launch_goes_on, running->next_news);
  running->next_news *= 2;
}

bool gives_up_after_fault(long steps) {
  if (!sticky_error) return false;
  running->steps_left -= steps;
  return running->steps_left < 0;
}

void begin_turn() {
  turn = {most_reads_in_turn / 2 + random_below(most_reads_in_turn / 2),
          random_below(running->patience)};
  running->patience = std::min(running->patience + 2, most_writes_in_turn);
}

void enter(Block& block) {
  this_block = &block;
  blockIdx = block.index;
  point_at_shared_memory();
  announce(&Listener::block_takes_over);
}

// Threads go in order, which is quick, but upwards or downwards from a seeded start.
void queue_threads(Block& block) {
  const unsigned count = block.threads.size();
  const unsigned step = random_below(2) == 0 ? 1 : count - 1;
  unsigned rank = random_below(count);
  for (unsigned queued = 0; queued < count; ++queued) {
    Thread& thread = block.threads[rank];
    thread.last_poll = {};
    thread.may_hold_lock = false;
    thread.recursion_start = nullptr;
    thread.was_given_junk = false;
    block.ready.push(&thread);
    rank += step;
    if (rank >= count) rank -= count;
  }
}

void start_next_block(Block& block) {
  --running->unstarted;
  block.number = running->order.next();
  block.index = unflatten(block.number, gridDim);
  block.alive = block.threads.size();
  block.turns_taken = 0;
  block.has_worked = false;
  begin_collectives(block);
  queue_threads(block);
  begin_shared_memory(block);
  enter(block);
  announce(&Listener::block_begins);
}

// Starts another block beside the resident ones, if there is one and it has room.
bool admit_block() {
  const std::size_t room = std::min(most_fibers / volume(blockDim), most_resident);
  if (running->unstarted == 0 || running->slots_used == room) return false;
  std::deque<Block>& slots = the<Scheduler>().slots;
  if (running->slots_used == slots.size()) slots.emplace_back().slot = running->slots_used;
  Block& block = slots[running->slots_used++];
  block.threads.clear();
  for (unsigned rank = 0; rank < volume(blockDim); ++rank) {
    block.threads.push_back({unflatten(rank, blockDim), rank});
  }
  running->resident.push_back(&block);
  start_next_block(block);
  return true;
}

// False if that was the grid's last block.
bool replace_finished_block() {
  announce(&Listener::block_ends);
  tell_of_long_launch();
  if (running->unstarted > 0) {
    start_next_block(*this_block);
    return true;
  }
  std::erase(running->resident, this_block);
  if (running->resident.empty()) return false;
  enter(*running->resident.front());
  return true;
}

[[gnu::noinline]] bool find_ready_threads() {
  if (this_block->alive == 0) {
    if (!replace_finished_block()) return false;
    if (!this_block->ready.empty()) return true;
  }
  if (tell_who_is_active(*this_block)) return true;
  announce(&Listener::breached, Breach::deadlock);
  if (!sticky_error) sticky_error = cudaErrorLaunchFailure;
  return false;
}

// A block's stacks do not fit in the nearest cache, so the next one is asked for a turn ahead.
[[gnu::always_inline]] inline void prefetch_stack(const Thread& thread) {
  if (!thread.fiber) return;
#pragma GCC unroll 4
  for (int offset = -128; offset < 128; offset += 64) __builtin_prefetch(thread.waits_at + offset);
}

// Sets this_thread, to null if the launch is over.
[[gnu::always_inline]] inline void pick_thread() {
  if (this_block->ready.empty() && !find_ready_threads()) {
    this_thread = nullptr;
    return;
  }
  this_thread = this_block->ready.pop();
  threadIdx = this_thread->index;
  if (!this_block->ready.empty()) prefetch_stack(*this_block->ready.front());
}

// As on a GPU, each thread gets a copy of the parameters' bytes.
[[gnu::noinline]] void run_thread() {
  const std::size_t bytes = this_kernel->parameters.size();
  void* parameters = __builtin_alloca_with_align(bytes, 64 * 8);
  __real_memcpy(parameters, this_kernel->parameters.data(), bytes);
  const InMode kernel(Mode::kernel);
  this_kernel->body(parameters);
}

void run_threads();

// For a thread that has not started, or for the host.
[[gnu::noinline]] Fiber take_other_fiber() {
  Scheduler& scheduler = the<Scheduler>();
  if (!this_thread) return std::move(scheduler.host);
  if (scheduler.idle.empty()) return make_fiber(run_threads);
  Fiber fiber = std::move(scheduler.idle.back());
  scheduler.idle.pop_back();
  return fiber;
}

// The fiber that is to run this_thread.
[[gnu::always_inline]] inline Fiber take_fiber() {
  if (this_thread && this_thread->fiber) return std::move(this_thread->fiber);
  return take_other_fiber();
}

// What every fiber does.
void run_threads() {
  std::jmp_buf restart;
  const bool was_aborted =
      setjmp(restart) != 0;  // NOLINT(*-avoid-setjmp-longjmp): it cannot unwind
  for (bool runs = !was_aborted;; runs = true) {
    this_thread->restart = &restart;
    if (runs) run_thread();
    if (gives_up_after_fault(1)) abort_kernel(sticky_error);
    retire_thread();
    running->stalled = 0;
    pick_thread();
    const bool next_is_unstarted = this_thread && !this_thread->fiber;
    if (next_is_unstarted) continue;
    Fiber next = take_fiber();
    switch_fiber(the<Scheduler>().idle.emplace_back(), std::move(next));
  }
}

// When every resident block is getting nowhere, they may be waiting for one that has not started.
void make_way_for_next_block() {
  tell_of_long_launch();
  this_block->turns_taken = 0;
  tell_who_is_active(*this_block);
  if (++running->stalled > running->resident.size() && admit_block()) {
    running->stalled = 0;
    return;
  }
  const auto after = std::ranges::find(running->resident, this_block) + 1;
  enter(after == running->resident.end() ? *running->resident.front() : **after);
}

void visit_random_block() {
  const std::size_t count = running->resident.size();
  const std::size_t choice = random_below(std::max(count, usually_resident));
  if (choice < count) {
    enter(*running->resident[choice]);
  } else {
    admit_block();
  }
}

// A GPU does not round as the host has chosen to, and a kernel does not change that choice.
void run_until_launch_ends() {
  std::fenv_t hosts;
  std::fegetenv(&hosts);
  std::fesetenv(FE_DFL_ENV);
  // A switch restores the fiber's exception flags, which is slow unless they are the same for all.
  fesetexcept(FE_ALL_EXCEPT);
  switch_fiber(the<Scheduler>().host, take_fiber());
  std::fesetenv(&hosts);
}

}  // namespace

void run_grid(const Kernel& kernel) {
  Launch launch{volume(kernel.grid)};
  running = &launch;
  this_kernel = &kernel;
  gridDim = kernel.grid;
  blockDim = kernel.block;
  announce(&Listener::launch_begins);
  begin_turn();
  admit_block();
  pick_thread();
  run_until_launch_ends();
  announce(&Listener::launch_ends);
  for (Block& block : the<Scheduler>().slots) end_shared_memory(block);
  running = nullptr;
  this_kernel = nullptr;
  this_block = nullptr;
}

Fiber pick_fiber() {
  const Thread* const self = this_thread;
  pick_thread();
  return this_thread == self ? Fiber() : take_fiber();
}

void step_aside() {
  this_block->ready.push(this_thread);
  suspend();
}

void yield(Yield why) {
  if (gives_up_after_fault(why == Yield::waiting ? 1 : steps_in_turn)) abort_kernel(sticky_error);
  this_block->ready.push(this_thread);
  if (++this_block->turns_taken > this_block->alive) {
    make_way_for_next_block();
  } else if (why == Yield::turn_is_over && random_below(2) == 0) {
    visit_random_block();
  }
  suspend();
}

// A thread that may hold a lock gets a little longer, or all the others would queue up for it.
void end_turn() {
  const bool is_overdue = std::min(turn.reads_left, turn.writes_left) < -accesses_of_grace;
  if (this_thread->may_hold_lock && !is_overdue) return;
  begin_turn();
  tell_of_long_launch();
  yield(Yield::turn_is_over);
}

// No kernel will run again, so the fibers of the other threads are left as they are.
void abort_kernel(cudaError_t error) {
  if (!sticky_error) sticky_error = error;
  Thread* const self = std::exchange(this_thread, nullptr);
  switch_fiber(self->fiber, take_fiber());
  __builtin_unreachable();
}

void abort_thread(cudaError_t error) {
  if (!sticky_error) sticky_error = error;
  std::longjmp(*this_thread->restart, 1);  // NOLINT(*-avoid-setjmp-longjmp)
}

}  // namespace cpu
