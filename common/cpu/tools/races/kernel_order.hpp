// What happens before what, within one launch.
//
// A barrier, or a __syncwarp of a whole warp, only moves a tick on. Order that passes through a
// fence and an atomic, or through part of a warp, is carried by vector clocks, which most kernels
// never need.
#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "engine/events.hpp"
#include "engine/grid.hpp"
#include "tools/races/clock.hpp"
#include "tools/races/stamp.hpp"

namespace cpu::races {

// One clock for the threads of the same block, and one for all the rest.
struct ScopedClock {
  Clock block, device;

  ScopedClock& operator|=(const ScopedClock& other);
};

// An atomic or volatile read that found another thread's store, and so may be meant to order
// things.
struct Cue {
  const char* address = nullptr;
  SiteId site = no_site;
  bool awaited = false;       // a load, an exchange or a compare, rather than a sum
  bool was_released = false;  // with a fence before it, or with release order
  bool too_narrow = false;    // the store was released to its own block alone
};

// The two likeliest cues, from different sites. Volatile data looks like a cue when it is read, and
// must not displace the flag that announced it.
class Cues {
 public:
  void add(const Cue& cue);
  Cues& operator|=(const Cues& other);
  const Cue& other_than(SiteId site) const { return first_.site == site ? second_ : first_; }

 private:
  Cue first_, second_;
};

// What a thread, or a whole block, has learnt through atomics and fences.
struct Knowledge {
  Clock acquired{};
  ScopedClock seen{};    // by relaxed reads; a fence will acquire it
  ScopedClock fenced{};  // the next atomic store will release it
  bool has_fenced = false;
  bool fenced_narrowly = false;  // the last fence was for the block alone
  Cues cues{};

  Knowledge& operator|=(const Knowledge& other);
};

// What is kept for a thread until its block's next barrier.
struct ThreadState {
  bool in_use = false;
  Tick tick = 0;
  Knowledge knowledge;
  Clock acquired_before_last_read;
  Cues cues_before_last_read;
  unsigned met_lanes = 0;  // at its last shuffle or vote with part of the warp
  Tick met_at = 0;

  // For the race check itself.
  const char* last_volatile_read = nullptr;
  std::vector<const char*> agreed;  // where another thread has stored the value that it stored
};

class KernelOrder final : public Listener {
 public:
  void launch_begins() override;
  void block_begins() override;
  void barrier_opens() override;
  void lanes_meet(unsigned warp, unsigned mask, bool orders_memory) override;
  void fence(Order order, Scope scope) override;
  void result_unused() override;
  void launch_ends() override;

  // The running thread reads, or writes, a volatile or an atomic.
  void acquire(const Access& access, bool found_anothers_store);
  void release(const Access& access);

  // These are all about the running thread.
  bool follows(Stamp earlier, bool earlier_writes) const;
  bool has_seen_but_not_acquired(Stamp earlier) const;
  bool has_fenced() const;
  Cue cue_for(SiteId site) const;
  bool has_agreed_on(const char* address) const;
  ThreadState& thread_state();

  ThreadState* state_if_resident(Stamp stamp);

  const Viewpoint& viewpoint() {
    if (!viewpoint_is_current()) look_from_this_thread();
    return viewpoint_;
  }
  // For a hook, which has no registers to spare for working the viewpoint out.
  static bool viewpoint_is_current() { return viewer_ == this_thread; }
  static const Viewpoint& current_viewpoint() { return viewpoint_; }

 private:
  struct WarpState {
    Tick synced_at, met_at;  // by all its lanes: at a __syncwarp; at any collective
  };
  struct BlockState {
    std::size_t number;
    Tick tick, barrier_at;
    Knowledge knowledge;
    std::array<WarpState, 32> warps;
    std::vector<ThreadState> threads;
    std::vector<unsigned> ranks_in_use;
    std::unordered_map<const char*, Clock> released;  // to this block, by address
  };
  struct Release {
    Clock clock;  // to every block
    bool too_narrow;
  };

  void look_from_this_thread() {
    const bool only_rank_differs = viewer_ && in_step_ == this_block;
    viewer_ = this_thread;
    if (only_rank_differs) {
      viewpoint_.now = (viewpoint_.now & ~rank_bits) | make_stamp(0, 0, this_thread->rank);
      return;
    }
    const BlockState& block = this_block_state();
    in_step_ = block.tick == block.barrier_at ? this_block : nullptr;
    Tick tick = std::max(block.barrier_at, block.warps[this_thread->warp()].met_at);
    if (!block.ranks_in_use.empty()) tick = std::max(tick, block.threads[this_thread->rank].tick);
    viewpoint_.block_start = make_stamp(block.number, 0, 0);
    viewpoint_.to_barrier = make_stamp(0, block.barrier_at, 0);
    viewpoint_.now = make_stamp(block.number, tick, this_thread->rank);
  }

  BlockState& this_block_state() const { return *blocks_[this_block->slot]; }
  const Knowledge& own_knowledge() const;
  static ThreadState& state_of(BlockState& block, unsigned rank);
  static void forget_threads(BlockState& block);
  Tick next_tick();
  void sync_lanes(unsigned warp, unsigned mask, Clock common);
  Clock all_that_came_before();
  void prune_clocks();

  static inline const Thread* viewer_ = nullptr;  // null whenever a clock has moved on
  static inline Viewpoint viewpoint_{};
  // The viewer's block, if its clock has not moved since its barrier: all its threads are then at
  // one tick.
  static inline const Block* in_step_ = nullptr;
  std::vector<std::unique_ptr<BlockState>> blocks_;  // for each slot
  std::unordered_map<const char*, Release> released_;
  bool any_release_ = false;
  bool last_read_acquired_ = false;
  std::size_t prune_at_ = 0;
};

// Never destroyed, and made before any launch.
inline KernelOrder* kernel_order = nullptr;

}  // namespace cpu::races
