#include "tools/races/shadow.hpp"

#include <algorithm>
#include <deque>
#include <new>
#include <vector>

#include "engine/state.hpp"

namespace cpu::races {

Protection protection_of(const Access& access) {
  if (access.strength == Strength::plain) return Protection::none;
  if (access.strength == Strength::as_volatile) return Protection::as_volatile;
  if (access.scope == Scope::block) return Protection::block;
  return access.scope == Scope::device ? Protection::device : Protection::system;
}

Strength Kind::strength() const {
  if (protection == Protection::none) return Strength::plain;
  return protection == Protection::as_volatile ? Strength::as_volatile : Strength::atomic;
}

namespace shadow {
namespace {

constexpr std::size_t cache_line = 64;

// A launch that uses no more pages than this packs none. Their arrays fit in a core's own cache.
constexpr std::size_t most_left_open = 256;

// Cuts pieces from one range, which the next launch uses again.
template <class T>
class Pool {
 public:
  explicit Pool(std::size_t bytes) : first_(reinterpret_cast<T*>(reserve_addresses(bytes))) {}

  T* take(std::size_t count) { return first_ + std::exchange(used_, used_ + count); }
  std::span<T> taken() const { return {first_, used_}; }
  void take_all_back() { used_ = 0; }

 private:
  T* first_;
  std::size_t used_ = 0;
};

struct Store {
  Pool<Page> pages{std::size_t{1} << 36};
  Pool<Stamp> stamps{std::size_t{1} << 38};
  Pool<Progression> progressions{std::size_t{1} << 36};
  std::array<std::vector<Stamp*>, largest_cell_shift + 1> spare_arrays;  // for each size of cell
  std::deque<Page*> open_pages;  // those that may yet be packed, oldest first
  std::vector<Progression> draft;
  std::size_t stamp_count = 0;  // packed or not

  Store() {
    for (SimplePage*& table : simple_pages) {
      const std::size_t bytes = arena_size / page_bytes * sizeof(SimplePage);
      table = reinterpret_cast<SimplePage*>(reserve_addresses(bytes));
    }
  }
};

// An array for the page, with anything in it.
Stamp* take_array(const Page& page) {
  std::vector<Stamp*>& spare = the<Store>().spare_arrays[page.cell_shift];
  // A kernel that goes down a column uses the same cell of many arrays. With no gap between them,
  // those would all want the same few sets of the cache.
  if (spare.empty()) return the<Store>().stamps.take(page.cells() + cache_line / sizeof(Stamp));
  Stamp* stamps = spare.back();
  spare.pop_back();
  return stamps;
}

constexpr unsigned arrays_in_page = 2 * kinds;
Stamp*& array_of(Page& page, unsigned number) {
  History& history = page.histories[number / 2];
  return number % 2 == 0 ? history.latest : history.remote;
}

void show_hooks(const Page& page, const SimplePage& simple) {
  if (in_arena(page.address_of(0))) simple_page(page.address_of(0), page.cell_shift) = simple;
}

void hide_from_hooks(const Page& page) { show_hooks(page, {}); }

// Call it whenever the page gets an array.
void show_hooks_if_simple(const Page& page) {
  const History& stores = page[plain_write];
  const bool is_simple = page.has_only_plain_accesses() && !stores.remote;
  show_hooks(page, is_simple ? SimplePage{page[plain_read], stores.latest} : SimplePage{});
}

void split_cells(Page& page, unsigned cell_shift) {
  hide_from_hooks(page);
  const unsigned old_shift = std::exchange(page.cell_shift, cell_shift);
  for (unsigned number = 0; number < arrays_in_page; ++number) {
    Stamp* const coarse = array_of(page, number);
    if (!coarse) continue;
    Stamp* const fine = take_array(page);
    for (std::size_t cell = 0; cell < page.cells(); ++cell) {
      fine[cell] = coarse[cell >> (old_shift - cell_shift)];
    }
    array_of(page, number) = fine;
    the<Store>().spare_arrays[old_shift].push_back(coarse);
    the<Store>().stamp_count += page.cells();
  }
  show_hooks_if_simple(page);
}

void give_up_arrays(Page& page) {
  for (unsigned number = 0; number < arrays_in_page; ++number) {
    Stamp* const stamps = std::exchange(array_of(page, number), nullptr);
    if (stamps) the<Store>().spare_arrays[page.cell_shift].push_back(stamps);
  }
}

void restore_arrays(Page& page) {
  for (const Progression& progression : page.packed) {
    Stamp*& stamps = array_of(page, progression.array);
    if (!stamps) stamps = take_array(page);
    spell_out(progression, stamps);
  }
}

void pack_if_regular(Page& page) {
  Store& store = the<Store>();
  store.draft.clear();
  for (unsigned number = 0; number < arrays_in_page; ++number) {
    const Stamp* stamps = array_of(page, number);
    if (stamps && !describe({stamps, page.cells()}, number, store.draft)) return;
  }
  Progression* const kept = store.progressions.take(store.draft.size());
  std::ranges::copy(store.draft, kept);
  page.packed = {kept, store.draft.size()};
  hide_from_hooks(page);
  give_up_arrays(page);
}

// Only a new page sets this off, so a kernel that keeps coming back to its pages wastes little. It
// tries two, to make up for those that have been unpacked.
void pack_oldest_pages() {
  std::deque<Page*>& open = the<Store>().open_pages;
  for (int tries = 0; tries < 2 && open.size() >= most_left_open; ++tries) {
    pack_if_regular(*open.front());
    open.pop_front();
  }
}

Page& add_page(std::uintptr_t number, unsigned cell_shift) {
  // The program is about to use these bytes. With hooks between its accesses, the processor would
  // see too few of them at a time, and wait for each line in turn.
  for (std::size_t offset = 0; offset < page_bytes; offset += cache_line) {
    __builtin_prefetch(reinterpret_cast<const char*>(number * page_bytes + offset));
  }
  pack_oldest_pages();
  Page*& bucket = buckets[number % bucket_count];
  bucket = new (the<Store>().pages.take(1)) Page{number, bucket, cell_shift};
  the<Store>().open_pages.push_back(bucket);
  return *bucket;
}

}  // namespace

void unpack(Page& page) {
  const InMode backend(Mode::backend);  // A hook may be the caller.
  restore_arrays(page);
  page.packed = {};
  show_hooks_if_simple(page);
  the<Store>().open_pages.push_back(&page);
}

Page& page_for(std::uintptr_t address, std::size_t bytes) {
  const std::uintptr_t number = address / page_bytes;
  const unsigned cell_shift = std::countr_zero(address | bytes | 1U << largest_cell_shift);
  Page* page = find(number);
  if (!page) return add_page(number, cell_shift);
  if (cell_shift < page->cell_shift) split_cells(*page, cell_shift);
  return *page;
}

void remember(Page& page, Kind kind, std::size_t cell, Stamp stamp, const Viewpoint& viewpoint) {
  History& history = page.histories[kind.number()];
  page.kinds_seen |= 1U << kind.number();
  while (!history.remember(cell, stamp, viewpoint)) {
    Stamp*& missing = history.latest ? history.remote : history.latest;
    missing = take_array(page);
    std::fill_n(missing, page.cells(), 0);
    the<Store>().stamp_count += page.cells();
    show_hooks_if_simple(page);
  }
}

void for_each_page(const std::function<void(const Page&)>& visit) {
  for (Page& page : the<Store>().pages.taken()) {
    restore_arrays(page);
    visit(page);
    if (!page.packed.empty()) give_up_arrays(page);
  }
}

std::size_t stamp_count() { return the<Store>().stamp_count; }

void forget(const char* first, std::size_t bytes) {
  const auto begin = reinterpret_cast<std::uintptr_t>(first);
  for (std::uintptr_t at = begin; at < begin + bytes; at += page_bytes) {
    Page* page = find(at / page_bytes);
    if (!page) continue;
    for (const History& history : page->histories) {
      if (history.latest) std::fill_n(history.latest, page->cells(), 0);
      if (history.remote) std::fill_n(history.remote, page->cells(), 0);
    }
  }
}

void forget_all() {
  Store& store = the<Store>();
  for (const Page& page : store.pages.taken()) {
    buckets[page.number % bucket_count] = nullptr;
    hide_from_hooks(page);
  }
  store.pages.take_all_back();
  store.stamps.take_all_back();
  store.progressions.take_all_back();
  for (std::vector<Stamp*>& spare : store.spare_arrays) spare.clear();
  store.open_pages.clear();
  store.stamp_count = 0;
}

}  // namespace shadow
}  // namespace cpu::races
