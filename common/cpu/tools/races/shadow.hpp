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

#include "engine/events.hpp"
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

// The stamps of one kind of access, for each cell of a page. An array is null until it is needed.
struct History {
  Stamp* latest;
  Stamp* remote;

  std::array<Stamp, 2> operator[](std::size_t cell) const {
    return {latest ? latest[cell] : 0, remote ? remote[cell] : 0};
  }

  bool all_precede(std::size_t cell, const Viewpoint& viewpoint) const {
    return (!latest || viewpoint.surely_follows(latest[cell])) &&
           (!remote || viewpoint.surely_follows(remote[cell]));
  }

  // False, with nothing changed, if it needs an array that it does not have.
  bool remember(std::size_t cell, Stamp stamp, const Viewpoint& viewpoint) const {
    if (remote) [[likely]] {
      const Stamp previous = latest[cell], kept = remote[cell];
      const bool keep = viewpoint.remoteness(kept) > viewpoint.remoteness(previous) &&
                        !viewpoint.surely_follows(kept);
      if (!keep && !viewpoint.surely_follows(previous)) remote[cell] = previous;
    } else if (!latest || !viewpoint.surely_follows(latest[cell])) [[unlikely]] {
      return false;
    }
    latest[cell] = stamp;
    return true;
  }
};

inline constexpr std::size_t page_bytes = 1024;

// The same for all the cells of one page, if `bytes` is their size. An access that is to another
// page, of another size or misaligned has another key.
inline std::uintptr_t cell_key(std::uintptr_t address, std::size_t bytes) {
  return (address & ~(page_bytes - bytes)) | bytes;
}

// What a hook needs of it is in one cache line.
struct alignas(64) Page {
  std::uintptr_t number;
  Page* next_in_bucket;
  unsigned cell_shift;            // a cell is 1 << cell_shift bytes
  unsigned kinds_seen = 0;        // a bit for each
  std::uintptr_t simple_key = 0;  // the key of its cells if it is simple, and else 0
  std::array<History, kinds> histories{};
  std::span<const Progression> packed{};  // while it has any, they stand for its arrays

  const char* address_of(std::size_t cell) const {
    return reinterpret_cast<const char*>(number * page_bytes + (cell << cell_shift));
  }
  std::size_t cell_bytes() const { return std::size_t{1} << cell_shift; }
  std::size_t cells() const { return page_bytes >> cell_shift; }
  const History& operator[](Kind kind) const { return histories[kind.number()]; }
  bool has_only_plain_accesses() const { return kinds_seen < 2U << plain_write.number(); }
  bool is_simple() const {
    return has_only_plain_accesses() && !(*this)[plain_write].remote && packed.empty();
  }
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

// Null unless these bytes are exactly one cell, in a simple page. It may be null even then.
inline const Page* find_simple(std::uintptr_t address, std::size_t bytes) {
  const Page* page = buckets[address / page_bytes % bucket_count];
  return page && page->simple_key == cell_key(address, bytes) ? page : nullptr;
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
