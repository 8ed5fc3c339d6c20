// One word that says who made an access in the running launch, when, and where in the code.
//
//   | block | tick | rank: 10 bits | site: 16 bits |
//
// A tick is a time on the block's own clock, which moves on whenever some of its threads
// synchronise. The block's number takes as few bits as the grid needs, and the tick has the rest. 0
// is no access.
#pragma once

#include <bit>
#include <cstdint>

#include "engine/sites.hpp"

namespace cpu::races {

using Stamp = std::uint64_t;
using Tick = std::uint64_t;

inline constexpr int rank_shift = 16, tick_shift = 26;
inline constexpr Stamp rank_bits = Stamp{1023} << rank_shift;
inline constexpr Stamp warp_bits = Stamp{1023 - 31} << rank_shift;
inline int block_shift = 63;

inline void fit_stamps_to(std::size_t blocks) {
  block_shift = 64 - static_cast<int>(std::bit_width(blocks));
}
inline Tick last_tick() { return (Tick{1} << (block_shift - tick_shift)) - 1; }

inline Stamp make_stamp(std::size_t block, Tick tick, unsigned rank) {
  return block << block_shift | tick << tick_shift | Stamp{rank} << rank_shift;
}
inline std::size_t block_of(Stamp stamp) { return stamp >> block_shift; }
inline Tick tick_of(Stamp stamp) { return stamp >> tick_shift & last_tick(); }
inline unsigned rank_of(Stamp stamp) { return (stamp & rank_bits) >> rank_shift; }
inline SiteId site_of(Stamp stamp) { return static_cast<SiteId>(stamp); }

enum class Distance { none, lanes, warps, blocks };

// The running thread's view of earlier accesses, as far as barriers alone decide it.
struct Viewpoint {
  Stamp now;          // with no site
  Stamp block_start;  // the least stamp of its block
  Stamp to_barrier;   // from there to the block's last barrier
  Stamp thread_bits;  // of the block and the rank

  bool is_own(Stamp stamp) const { return remoteness(stamp) == 0; }

  // Made by this thread, which has not synchronised since.
  bool is_own_and_fresh(Stamp stamp) const { return (stamp ^ now) >> rank_shift == 0; }

  // Made by this block, before its last barrier.
  bool precedes_barrier(Stamp stamp) const { return stamp - block_start < to_barrier; }

  bool surely_follows(Stamp stamp) const {
    return precedes_barrier(stamp) || stamp == 0 || is_own(stamp);
  }

  Distance distance_to(Stamp stamp) const {
    if (surely_follows(stamp)) return Distance::none;
    if (remoteness(stamp) > rank_bits) return Distance::blocks;
    return (remoteness(stamp) & warp_bits) != 0 ? Distance::warps : Distance::lanes;
  }

  // The higher the bit in which two threads' numbers differ, the further apart they are.
  Stamp remoteness(Stamp stamp) const { return (stamp ^ now) & thread_bits; }
};

}  // namespace cpu::races
