// Who has used each byte in the running launch.
//
// Memory is cut into pages, and a page into cells as large as its accesses allow. For each kind of
// access a cell keeps two stamps, however many threads use it: the latest, and the one most remote
// from that. Whatever barrier orders an access after those two orders it after the others as well.
//
// Pages that a launch has left behind are packed, which loses nothing: see packing.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "engine/events.hpp"
#include "engine/memory.hpp"
#include "tools/races/packing.hpp"
#include "tools/races/stamp.hpp"

namespace cpu::races {

// How far an access is protected from others. A volatile store that follows a fence is a signal,
// and counts as a system-wide atomic.
enum class Protection { none, as_volatile, block, device, system };
Protection protection_of(const Access& access);

struct Kind {
  Protection protection;
  bool writes;

  constexpr unsigned number() const { return 2 * static_cast<unsigned>(protection) + writes; }
  static Kind numbered(unsigned number) { return {Protection(number / 2), number % 2 == 1}; }
  Strength strength() const;
  auto operator<=>(const Kind&) const = default;
};
inline constexpr Kind plain_read{Protection::none, false}, plain_write{Protection::none, true};
inline constexpr unsigned kinds = Kind{Protection::system, true}.number() + 1;

// Of those that the running thread may not follow. If `displaced` is 0, so is `kept`.
[[gnu::always_inline]] inline void keep_more_remote(Stamp& kept, Stamp displaced,
                                                    const Viewpoint& viewpoint) {
  const Stamp remoteness = viewpoint.remoteness(displaced);
  if (viewpoint.remoteness(kept) > remoteness) [[likely]] {
    if (!viewpoint.surely_follows(kept)) [[likely]]
      return;
  }
  if (remoteness == 0) [[unlikely]]
    return;
  if (!viewpoint.precedes_barrier(displaced)) [[likely]]
    kept = displaced;
}

// The stamps of one kind of access, for each cell of a page. An array is null until it is needed.
struct History {
  Stamp* latest;
  Stamp* remote;

  std::array<Stamp, 2> operator[](std::size_t cell) const {
    return {latest ? latest[cell] : 0, remote ? remote[cell] : 0};
  }

  [[gnu::always_inline]] bool all_precede(std::size_t cell, const Viewpoint& viewpoint) const {
    return (!latest || viewpoint.surely_follows(latest[cell])) &&
           (!remote || viewpoint.surely_follows(remote[cell]));
  }

  // False, with nothing changed, if it needs an array that it does not have.
  [[gnu::always_inline]] bool remember(std::size_t cell, Stamp stamp,
                                       const Viewpoint& viewpoint) const {
    if (remote) [[likely]] {
      keep_more_remote(remote[cell], std::exchange(latest[cell], stamp), viewpoint);
      return true;
    }
    if (!latest || !viewpoint.surely_follows(latest[cell])) return false;
    latest[cell] = stamp;
    return true;
  }
};

inline constexpr std::size_t page_bytes = 1024;
inline constexpr unsigned largest_cell_shift = 4;

struct Page {
  std::uintptr_t number;
  Page* next_in_bucket;
  unsigned cell_shift;      // a cell is 1 << cell_shift bytes
  unsigned kinds_seen = 0;  // a bit for each
  std::array<History, kinds> histories{};
  std::span<const Progression> packed{};  // while it has any, they stand for its arrays

  const char* address_of(std::size_t cell) const {
    return reinterpret_cast<const char*>(number * page_bytes + (cell << cell_shift));
  }
  std::size_t cell_bytes() const { return std::size_t{1} << cell_shift; }
  std::size_t cells() const { return page_bytes >> cell_shift; }
  const History& operator[](Kind kind) const { return histories[kind.number()]; }
  bool has_only_plain_accesses() const { return kinds_seen < 2U << plain_write.number(); }
};

// A page is simple if it is not packed, has had only plain accesses, and has no remote stores.
// This is all that a hook needs of one. For any other page, it is all null.
struct alignas(32) SimplePage {
  History reads;
  Stamp* stores;
};

namespace shadow {

inline constexpr std::size_t bucket_count = 1 << 20;
inline std::array<Page*, bucket_count> buckets{};

void unpack(Page& page);

// The page is never packed, and stays so until page_for next makes one.
inline Page* find(std::uintptr_t number) {
  Page* page = buckets[number % bucket_count];
  while (page && page->number != number) page = page->next_in_bucket;
  if (page && !page->packed.empty()) [[unlikely]]
    unpack(*page);
  return page;
}

// For each size of cell, one for each page of the arena. Only that of its own size shows a page.
inline std::array<SimplePage*, largest_cell_shift + 1> simple_pages{};
inline SimplePage& simple_page(const char* in_arena, unsigned cell_shift) {
  return simple_pages[cell_shift][arena_offset(in_arena) / page_bytes];
}

// The page for `bytes` at `address`, which must not cross its end, with cells small enough for
// them.
Page& page_for(std::uintptr_t address, std::size_t bytes);

void remember(Page& page, Kind kind, std::size_t cell, Stamp stamp, const Viewpoint& viewpoint);

// In the order of their first use. None is packed during its visit.
void for_each_page(const std::function<void(const Page&)>& visit);
std::size_t stamp_count();

void forget(const char* first, std::size_t bytes);  // to the end of the last page
void forget_all();

}  // namespace shadow
}  // namespace cpu::races
