#include "tools/races/kernel_order.hpp"

#include <algorithm>
#include <bit>

#include "engine/memory.hpp"
#include "tools/races/shadow.hpp"

namespace cpu::races {
namespace {

constexpr std::size_t no_block = SIZE_MAX;
constexpr std::size_t nodes_worth_pruning = 1 << 14;

// A block's threads, then its warps, then the block itself.
Clock::Key thread_key(std::size_t block, unsigned rank) { return block << 11 | rank; }
Clock::Key warp_key(std::size_t block, unsigned warp) { return thread_key(block, 1024 + warp); }
Clock::Key block_key(std::size_t block) { return warp_key(block, 32); }

std::array<Clock::Key, 3> keys_of(Stamp stamp) {
  const std::size_t block = block_of(stamp);
  return {thread_key(block, rank_of(stamp)), warp_key(block, rank_of(stamp) / 32),
          block_key(block)};
}

bool covers(const Clock& clock, Stamp stamp) {
  if (!clock) return false;
  return std::ranges::any_of(keys_of(stamp), [&](auto key) { return clock[key] > tick_of(stamp); });
}

// The keys that some stamp in the shadow could be looked up by, in order.
std::vector<Clock::Key> keys_in_shadow() {
  std::vector<Clock::Key> keys;
  std::array<Clock::Key, 3> previous{~0UL, ~0UL, ~0UL};
  const auto add = [&](Stamp stamp) {
    const std::array<Clock::Key, 3> next = keys_of(stamp);
    for (std::size_t i = 0; i < next.size(); ++i) {
      if (next[i] != previous[i]) keys.push_back(next[i]);
    }
    previous = next;
  };
  shadow::for_each_page([&](const Page& page) {
    for (const History& history : page.histories) {
      for (const Stamp* stamps : {history.latest, history.remote}) {
        for (const Stamp stamp : std::span(stamps, stamps ? page.cells() : 0)) {
          if (stamp != 0) add(stamp);
        }
      }
    }
  });
  std::ranges::sort(keys);
  return keys;
}

}  // namespace

void Cues::add(const Cue& cue) {
  if (cue.site == no_site) return;
  if (cue.site == first_.site) {
    first_ = cue;
  } else if (first_.awaited && !cue.awaited) {
    second_ = cue;
  } else {
    second_ = std::exchange(first_, cue);
  }
}

Cues& Cues::operator|=(const Cues& other) {
  add(other.second_);
  add(other.first_);
  return *this;
}

ScopedClock& ScopedClock::operator|=(const ScopedClock& other) {
  block |= other.block;
  device |= other.device;
  return *this;
}

Knowledge& Knowledge::operator|=(const Knowledge& other) {
  acquired |= other.acquired;
  seen |= other.seen;
  fenced |= other.fenced;
  has_fenced |= other.has_fenced;
  fenced_narrowly |= other.fenced_narrowly;
  cues |= other.cues;
  return *this;
}

void KernelOrder::launch_begins() {
  shadow::forget_all();
  fit_stamps_to(volume(this_kernel->grid));
  viewpoint_.thread_bits = ~Stamp{0} << block_shift | rank_bits;
  prune_at_ = nodes_worth_pruning;
}

void KernelOrder::launch_ends() {
  for (const auto& block : blocks_) block->number = no_block;
  if (!released_.empty()) released_ = {};
  any_release_ = false;
}

void KernelOrder::block_begins() {
  if (this_block->slot == blocks_.size()) blocks_.push_back(std::make_unique<BlockState>());
  BlockState& block = this_block_state();
  forget_threads(block);
  block.threads.resize(this_block->threads.size());
  block.number = this_block->number;
  block.tick = 1;
  block.barrier_at = 1;
  block.knowledge = {};
  block.warps = {};
  if (!block.released.empty()) block.released.clear();
  viewer_ = nullptr;
}

void KernelOrder::barrier_opens() {
  BlockState& block = this_block_state();
  block.barrier_at = next_tick();
  for (const unsigned rank : block.ranks_in_use) block.knowledge |= block.threads[rank].knowledge;
  forget_threads(block);
}

// CUDA promises no order at a shuffle or a vote. Still, a lane's earlier loads are under way by the
// time that the others go on, and ordinary code relies on that, so those alone count as ordered.
void KernelOrder::lanes_meet(unsigned warp, unsigned mask, bool orders_memory) {
  BlockState& block = this_block_state();
  const Tick tick = next_tick();
  const unsigned lanes = std::min<std::size_t>(this_block->threads.size() - 32 * warp, 32);
  const unsigned whole_warp = ~0U >> (32 - lanes);
  mask &= whole_warp;
  if (mask == whole_warp) {
    block.warps[warp].met_at = tick;
    if (!orders_memory) return;
    block.warps[warp].synced_at = tick;
    if (!block.ranks_in_use.empty()) sync_lanes(warp, mask, {});
    return;
  }
  Clock common;
  for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
    const unsigned rank = 32 * warp + std::countr_zero(rest);
    ThreadState& state = state_of(block, rank);
    state.tick = tick;
    state.met_at = tick;
    state.met_lanes = mask;
    if (orders_memory) common |= Clock(thread_key(block.number, rank), tick);
  }
  if (orders_memory) sync_lanes(warp, mask, common);
}

void KernelOrder::sync_lanes(unsigned warp, unsigned mask, Clock common) {
  BlockState& block = this_block_state();
  Knowledge pooled{.acquired = std::move(common)};
  for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
    pooled |= block.threads[32 * warp + std::countr_zero(rest)].knowledge;
  }
  for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
    ThreadState& state = state_of(block, 32 * warp + std::countr_zero(rest));
    state.knowledge = pooled;
    state.last_volatile_read = nullptr;
  }
}

void KernelOrder::fence(Order order, Scope scope) {
  if (!this_thread) return;
  Knowledge& own = thread_state().knowledge;
  if (acquires(order)) {
    for (const Knowledge* knowledge : {&own, &this_block_state().knowledge}) {
      own.acquired |= knowledge->seen.block;
      if (scope != Scope::block) own.acquired |= knowledge->seen.device;
    }
  }
  if (releases(order)) {
    own.fenced.block = all_that_came_before();
    own.has_fenced = true;
    own.fenced_narrowly = scope == Scope::block;
    if (scope != Scope::block) own.fenced.device = own.fenced.block;
  }
}

// CUDA's own examples have no fence on the reader's side of atomicAdd and its kin, or of a
// volatile, so those acquire. An atomic that states its order is held to it.
void KernelOrder::acquire(const Access& access, bool found_anothers_store) {
  ScopedClock offered;
  bool too_narrow = false;
  if (any_release_) {
    const auto& in_block = this_block_state().released;
    if (const auto entry = in_block.find(access.address); entry != in_block.end()) {
      offered.block = entry->second;
    }
    if (const auto entry = released_.find(access.address); entry != released_.end()) {
      offered.device = entry->second.clock;
      too_narrow = entry->second.too_narrow;
    }
  }
  last_read_acquired_ = found_anothers_store || offered.block || offered.device;
  if (!last_read_acquired_) return;

  ThreadState& state = thread_state();
  Knowledge& own = state.knowledge;
  state.acquired_before_last_read = own.acquired;
  state.cues_before_last_read = own.cues;
  const bool awaited = access.operation != Operation::update && !access.failed;
  own.cues.add({access.address, access.site, awaited, offered.block || offered.device, too_narrow});
  const bool does_acquire = access.order == Order::unstated || acquires(access.order);
  if (!does_acquire) {
    own.seen |= offered;
    return;
  }
  // What was released to every block holds all that was released to this one, unless some was
  // narrow.
  const bool takes_all = access.scope != Scope::block && offered.device;
  if (takes_all) own.acquired |= offered.device;
  if (!takes_all || too_narrow) own.acquired |= offered.block;
}

// A thread that drops an atomic's result has learnt nothing from it, whoever happened to come
// first.
void KernelOrder::result_unused() {
  if (!std::exchange(last_read_acquired_, false)) return;
  ThreadState& state = thread_state();
  state.knowledge.acquired = std::exchange(state.acquired_before_last_read, {});
  state.knowledge.cues = state.cues_before_last_read;
}

void KernelOrder::release(const Access& access) {
  if (!any_release_ && !releases(access.order)) return;
  BlockState& block = this_block_state();
  ScopedClock offered = block.knowledge.fenced;
  offered |= own_knowledge().fenced;
  if (releases(access.order)) {
    offered.block = all_that_came_before();
    offered.device = offered.block;
  }
  if (access.scope == Scope::block) offered.device = {};

  // An update passes on what was released before it. A store does not.
  if (access.operation == Operation::store) {
    block.released.erase(access.address);
    released_.erase(access.address);
  }
  if (!offered.block) return;
  block.released[access.address] |= offered.block;
  if (access.allocation->is_shared()) return;
  Release& everywhere = released_[access.address];
  everywhere.clock |= offered.device;
  const bool fenced_narrowly = own_knowledge().fenced_narrowly || block.knowledge.fenced_narrowly;
  everywhere.too_narrow |= !offered.device || fenced_narrowly;
}

bool KernelOrder::follows(Stamp earlier, bool earlier_writes) const {
  const Distance distance = viewpoint_.distance_to(earlier);
  const Tick tick = tick_of(earlier);
  const bool clock_ran_out = tick == last_tick();  // Then nothing can be told, so nothing is said.
  if (distance == Distance::none || clock_ran_out) return true;

  const BlockState& block = this_block_state();
  if (distance == Distance::lanes) {
    const WarpState& warp = block.warps[this_thread->warp()];
    if (tick < (earlier_writes ? warp.synced_at : warp.met_at)) return true;
    const ThreadState& own = block.threads[this_thread->rank];
    const bool met_since = (own.met_lanes >> rank_of(earlier) % 32 & 1) != 0 && tick < own.met_at;
    if (met_since && !earlier_writes) return true;
  }
  return covers(own_knowledge().acquired, earlier) || covers(block.knowledge.acquired, earlier);
}

bool KernelOrder::has_seen_but_not_acquired(Stamp earlier) const {
  const auto has_seen = [&](const Knowledge& knowledge) {
    return covers(knowledge.seen.block, earlier) || covers(knowledge.seen.device, earlier);
  };
  return has_seen(own_knowledge()) || has_seen(this_block_state().knowledge);
}

bool KernelOrder::has_fenced() const {
  return own_knowledge().has_fenced || this_block_state().knowledge.has_fenced;
}

Cue KernelOrder::cue_for(SiteId site) const {
  Cues cues = this_block_state().knowledge.cues;
  cues |= own_knowledge().cues;
  return cues.other_than(site);
}

bool KernelOrder::has_agreed_on(const char* address) const {
  return std::ranges::count(this_block_state().threads[this_thread->rank].agreed, address) > 0;
}

ThreadState& KernelOrder::thread_state() { return state_of(this_block_state(), this_thread->rank); }

ThreadState* KernelOrder::state_if_resident(Stamp stamp) {
  for (const auto& block : blocks_) {
    if (block->number == block_of(stamp)) return &state_of(*block, rank_of(stamp));
  }
  return nullptr;
}

const Knowledge& KernelOrder::own_knowledge() const {
  return this_block_state().threads[this_thread->rank].knowledge;
}

ThreadState& KernelOrder::state_of(BlockState& block, unsigned rank) {
  ThreadState& state = block.threads[rank];
  if (!std::exchange(state.in_use, true)) block.ranks_in_use.push_back(rank);
  return state;
}

void KernelOrder::forget_threads(BlockState& block) {
  for (const unsigned rank : block.ranks_in_use) block.threads[rank] = {};
  block.ranks_in_use.clear();
}

Tick KernelOrder::next_tick() {
  viewer_ = nullptr;
  BlockState& block = this_block_state();
  block.tick = std::min(block.tick + 1, last_tick());
  return block.tick;
}

// All that happens before the running thread's next step.
Clock KernelOrder::all_that_came_before() {
  if (Clock::nodes_in_use() > prune_at_) prune_clocks();
  any_release_ = true;
  const BlockState& block = this_block_state();
  ThreadState& own = thread_state();
  own.tick = next_tick();
  Clock clock(thread_key(block.number, this_thread->rank), own.tick);
  const Tick warp_synced_at = block.warps[this_thread->warp()].synced_at;
  if (warp_synced_at > block.barrier_at) {
    clock |= Clock(warp_key(block.number, this_thread->warp()), warp_synced_at);
  }
  if (block.barrier_at > 1) clock |= Clock(block_key(block.number), block.barrier_at);
  clock |= block.knowledge.acquired;
  clock |= own.knowledge.acquired;
  return clock;
}

// An entry matters only while the shadow holds a stamp that it could cover. Dropping the rest keeps
// the clocks in proportion to the memory that the kernel uses, however many threads it has.
void KernelOrder::prune_clocks() {
  {
    const std::vector<Clock::Key> keys = keys_in_shadow();
    Clock::Pruner prune([&](Clock::Key key) { return std::ranges::binary_search(keys, key); });
    const auto prune_all = [&](Knowledge& knowledge) {
      for (Clock* clock : {&knowledge.acquired, &knowledge.seen.block, &knowledge.seen.device,
                           &knowledge.fenced.block, &knowledge.fenced.device}) {
        prune(*clock);
      }
    };
    for (auto& [address, release] : released_) prune(release.clock);
    for (const auto& block : blocks_) {
      prune_all(block->knowledge);
      for (const unsigned rank : block->ranks_in_use) {
        prune_all(block->threads[rank].knowledge);
        prune(block->threads[rank].acquired_before_last_read);
      }
      for (auto& [address, clock] : block->released) prune(clock);
    }
  }
  prune_at_ = 2 * Clock::nodes_in_use() + shadow::stamp_count() / 8 + nodes_worth_pruning;
}

}  // namespace cpu::races
