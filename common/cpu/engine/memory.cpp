#include "engine/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "engine/events.hpp"
#include "engine/state.hpp"

namespace cpu {
namespace {

using Table = std::map<const char*, Allocation>;
std::array<std::size_t, 7> in_use{};  // for each Space
std::size_t cursor = gap;

std::size_t& in_use_of(Space space) { return in_use.at(static_cast<std::size_t>(space)); }
char* in_arena_at(std::size_t offset) { return reinterpret_cast<char*>(table::arena + offset); }
std::size_t footprint(std::size_t bytes) { return (bytes + 2 * gap - 1) / gap * gap; }

void reserve_arena() {
  const std::size_t owners_size = arena_size / reach * sizeof(Allocation*);
  table::owners = reinterpret_cast<Allocation**>(reserve_addresses(owners_size));
  table::arena = reinterpret_cast<std::uintptr_t>(reserve_addresses(arena_size));
}

void set_owner(const Allocation& range, Allocation* owner) {
  Allocation** first = table::owners + arena_offset(range.begin) / reach - 1;
  std::fill_n(first, footprint(range.size) / reach, owner);
}

void note_outside(const Allocation& allocation) {
  using namespace table;
  const auto begin = reinterpret_cast<std::uintptr_t>(allocation.begin);
  const std::uintptr_t end = begin + allocation.size;
  outside_begin = std::min(outside_begin, begin);
  outside_end = std::max(outside_end, end);
  for (std::size_t line = begin / line_bytes; line * line_bytes < end; ++line) {
    outside_lines.set(line % outside_lines.size());
  }
}

// Moves the cursor to the next `span` bytes with no live allocation, and forgets the dead ones.
bool find_room(std::size_t span) {
  Table& all = the<Table>();
  for (int laps = 0; laps < 2;) {
    if (cursor + span > arena_size) {
      cursor = gap;
      ++laps;
    }
    const auto next = all.lower_bound(in_arena_at(cursor));
    if (next == all.end() || next->first >= in_arena_at(cursor + span)) return true;
    const Allocation& obstacle = next->second;
    if (obstacle.live) {
      cursor = arena_offset(obstacle.begin) + footprint(obstacle.size);
    } else {
      set_owner(obstacle, nullptr);
      all.erase(next);
    }
  }
  return false;
}

}  // namespace

std::size_t device_capacity() {
  static const std::size_t bytes =
      std::min(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 3, 8L << 30);
  return bytes;
}

std::size_t bytes_in_use(Space space) { return in_use_of(space); }

Allocation* allocate(std::size_t bytes, Space space) {
  if (!table::owners) reserve_arena();
  if (bytes > device_capacity() - bytes_in_use(space)) return nullptr;
  if (!find_room(footprint(bytes))) return nullptr;
  Allocation& allocation = adopt(in_arena_at(cursor), bytes, space);
  cursor += footprint(bytes);
  set_owner(allocation, &allocation);
  const bool needs_filling = !allocation.host_may_use() && allocation.filler != 0;
  if (needs_filling) {
    commit_pages(allocation.begin, bytes);
    std::memset(allocation.begin, allocation.filler, bytes);
  }
  announce(&Listener::allocated, allocation);
  return &allocation;
}

Allocation& adopt(void* begin, std::size_t bytes, Space space) {
  char* const first = static_cast<char*>(begin);
  const auto [entry, is_new] = the<Table>().try_emplace(first, Allocation{first, bytes, space});
  if (is_new) in_use_of(space) += bytes;
  if (is_new && !in_arena(begin)) note_outside(entry->second);
  return entry->second;
}

void renew(const Allocation& allocation) {
  std::memset(allocation.begin, allocation.filler, allocation.size);
  announce(&Listener::renewed, allocation);
}

void release(Allocation& allocation) {
  announce(&Listener::freed, allocation);
  allocation.live = false;
  in_use_of(allocation.space) -= allocation.size;
  if (in_arena(allocation.begin)) {
    madvise(allocation.begin, allocation.size, MADV_DONTNEED);
  } else {
    table::recent = {};
    the<Table>().erase(allocation.begin);
  }
}

void for_each_allocation(const std::function<void(Allocation&)>& visit) {
  for (auto& [begin, allocation] : the<Table>()) {
    if (allocation.live) visit(allocation);
  }
}

void release_all() {
  for_each_allocation([](Allocation& allocation) {
    if (in_arena(allocation.begin) && !allocation.is_shared()) release(allocation);
  });
}

Allocation* nearest(const void* address) {
  const char* byte = static_cast<const char*>(address);
  if (in_arena(address)) {
    Allocation* owner = table::owners[arena_offset(address) / reach];
    return owner && byte < owner->begin + owner->size + reach ? owner : nullptr;
  }
  Allocation*& recent = table::recent_at(address);
  if (recent && recent->holds(address, 1)) return recent;
  const auto after = the<Table>().upper_bound(byte);
  if (after == the<Table>().begin()) return nullptr;
  Allocation& before = std::prev(after)->second;
  if (!before.holds(address, 1)) return nullptr;
  if (!before.given_by_host) recent = &before;  // Every use of that one must be looked at.
  return &before;
}

Allocation* holding(const void* address, std::size_t bytes) {
  Allocation* found = nearest(address);
  return found && found->holds(address, bytes) ? found : nullptr;
}

}  // namespace cpu
