#include "engine/collectives.hpp"

#include <cpu/threads.h>

#include <algorithm>
#include <bit>

#include "engine/events.hpp"
#include "engine/scheduler.hpp"
#include "engine/state.hpp"

namespace cpu {
namespace {

constexpr unsigned all_lanes = ~0U;

[[gnu::noinline]] void open_barrier(Block& block) {
  while (!block.at_barrier.empty()) block.ready.push(block.at_barrier.pop());
  block.last_votes = std::exchange(block.votes, 0);
  block.bypassed = block.reached_end > 0;
  announce(&Listener::barrier_opens);
}

// Threads that returned early no longer count, which is the rule on sm_70 and later.
void open_barrier_if_full(Block& block) {
  if (block.at_barrier.size() >= block.alive && !block.at_barrier.empty()) open_barrier(block);
}

// If all of `mask` that still run have arrived with that mask, shows each the offers of all.
void open_collective_if_full(Block& block, unsigned warp, unsigned mask) {
  const unsigned present = mask & block.live_lanes[warp];
  if ((block.waiting_lanes[warp] & present) != present) return;
  Thread* const lanes = &block.threads[32 * warp];
  Offers offers{};
  for (unsigned rest = present; rest != 0; rest &= rest - 1) {
    const Thread& thread = lanes[std::countr_zero(rest)];
    if (thread.mask != mask) return;
    offers.values[thread.lane()] = thread.offer;
    offers.junk |= unsigned{thread.offers_junk} << thread.lane();
  }
  bool is_syncwarp = true;
  for (unsigned rest = present; rest != 0; rest &= rest - 1) {
    Thread& thread = lanes[std::countr_zero(rest)];
    if (thread.offers) {
      *thread.offers = offers;
      is_syncwarp = false;
    }
    thread.mask = present;
    block.ready.push(&thread);
  }
  block.waiting_lanes[warp] &= ~present;
  announce(&Listener::lanes_meet, warp, mask, is_syncwarp);
}

// Waits for the lanes in `mask`, and returns those that took part. `offers` is null at a
// __syncwarp.
unsigned gather(unsigned mask, unsigned long long value, Offers* offers) {
  const InMode backend(Mode::backend);
  Thread& thread = *this_thread;
  const unsigned own_bit = 1U << thread.lane();
  if ((mask & own_bit) == 0) {
    announce(&Listener::breached, Breach::not_in_mask);
    abort_kernel(cudaErrorLaunchFailure);
  }
  thread.mask = mask;
  thread.offer = value;
  thread.offers = offers;
  this_block->waiting_lanes[thread.warp()] |= own_bit;
  open_collective_if_full(*this_block, thread.warp(), mask);
  suspend();
  return thread.mask;
}

}  // namespace

void begin_collectives(Block& block) {
  block.reached_end = 0;
  for (unsigned first = 0; first < block.alive; first += 32) {
    block.live_lanes[first / 32] = all_lanes >> (32 - std::min(block.alive - first, 32U));
  }
}

void retire_thread() {
  Block& block = *this_block;
  const unsigned warp = this_thread->warp();
  --block.alive;
  block.live_lanes[warp] &= ~(1U << this_thread->lane());
  open_barrier_if_full(block);
  for (unsigned rest = block.waiting_lanes[warp]; rest != 0;) {
    open_collective_if_full(block, warp, block.threads[32 * warp + std::countr_zero(rest)].mask);
    rest &= (rest - 1) & block.waiting_lanes[warp];
  }
}

// The lanes that are furthest back in the code go first, as they may yet catch up with the others.
bool tell_who_is_active(Block& block) {
  std::vector<Thread*>& asking = block.asking_who_is_active;
  if (asking.empty()) return false;
  const void* earliest = std::ranges::min(asking, {}, &Thread::asking_at)->asking_at;
  const auto is_earliest = [&](const Thread* thread) { return thread->asking_at == earliest; };
  std::array<unsigned, 32> active{};
  for (const Thread* thread : asking) {
    if (is_earliest(thread)) active[thread->warp()] |= 1U << thread->lane();
  }
  for (Thread* thread : asking) {
    if (!is_earliest(thread)) continue;
    thread->mask = active[thread->warp()];
    block.ready.push(thread);
  }
  std::erase_if(asking, is_earliest);
  return true;
}

unsigned lane() { return this_thread->lane(); }

void reach_end() { ++this_block->reached_end; }

int barrier(bool vote, int line) {
  const InMode backend(Mode::backend);
  Block& block = *this_block;
  if (block.at_barrier.empty()) block.barrier_line = line;
  if (line != block.barrier_line) announce(&Listener::breached, Breach::barriers_differ);
  block.votes += vote;
  block.at_barrier.push(this_thread);
  open_barrier_if_full(block);
  suspend();
  if (block.bypassed) announce(&Listener::breached, Breach::barrier_skipped);
  return block.last_votes;
}

void warp_barrier(unsigned mask) { gather(mask, 0, nullptr); }

// A lane often reads an absent one and drops the value, or adds it to a sum that nobody wants. So
// it is given junk, and that is a fault only if it gets as far as the first lane, which keeps the
// result.
unsigned long long exchange(unsigned mask, ShuffleOffer offer, unsigned source) {
  const InMode backend(Mode::backend);
  Thread& thread = *this_thread;
  const bool is_known_clean = offer.bits == thread.clean_offer || offer.bits == thread.clean_gift;
  thread.offers_junk = thread.was_given_junk && offer.looks_like_junk && !is_known_clean;
  if (!thread.offers_junk) thread.clean_offer = offer.bits;
  Offers offers;
  const unsigned present = gather(mask, offer.bits, &offers);
  const unsigned source_bit = 1U << source % 32;
  const bool is_absent = (present & source_bit) == 0, is_junk = (offers.junk & source_bit) != 0;
  thread.was_given_junk |= is_absent || is_junk;
  if (!is_absent && !is_junk) thread.clean_gift = offers.values[source % 32];

  const bool is_first_lane = std::countr_zero(present) == static_cast<int>(thread.lane());
  const bool keeps_junk = is_junk || thread.offers_junk || (is_absent && offer.names_source);
  if (is_first_lane && keeps_junk) announce(&Listener::breached, Breach::absent_lane);
  return is_absent ? offer.junk : offers.values[source % 32];
}

unsigned lanes_offering(unsigned mask, unsigned long long value, unsigned long long wanted) {
  Offers offers;
  const unsigned present = gather(mask, value, &offers);
  unsigned lanes = 0;
  for (unsigned i = 0; i < 32; ++i) lanes |= unsigned{offers.values[i] == wanted} << i;
  return lanes & present;
}

unsigned active_lanes() {
  const InMode backend(Mode::backend);
  this_thread->asking_at = __builtin_return_address(0);
  this_block->asking_who_is_active.push_back(this_thread);
  suspend();
  return this_thread->mask;
}

}  // namespace cpu
