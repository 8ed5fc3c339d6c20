// Finds races between the threads of one launch. This is the part that every access runs.
#pragma once

#include "tools/races/kernel_order.hpp"
#include "tools/races/shadow.hpp"

namespace cpu::races {

// As note_if_ordered, for one cell.
template <bool writes>
[[gnu::always_inline]] inline bool note_in_cell(History reads, History stores, std::size_t cell,
                                                SiteId site, const Viewpoint& viewpoint) {
  if (writes && !reads.all_precede(cell, viewpoint)) return false;
  // Most often the last store came before a barrier, which is the quickest to see.
  if (stores.latest && (stores.remote || !viewpoint.precedes_barrier(stores.latest[cell])))
      [[unlikely]] {
    if (!writes && viewpoint.is_own_and_fresh(stores.latest[cell])) return true;
    if (!stores.all_precede(cell, viewpoint)) return false;
  }
  const History own_kind = writes ? stores : reads;
  return own_kind.remember(cell, viewpoint.now | site, viewpoint);
}

// The same, once the viewpoint is current.
template <bool writes>
[[gnu::always_inline]] inline bool note_in_simple(const SimplePage& page, std::size_t cell,
                                                  SiteId site) {
  return note_in_cell<writes>(page.reads, {page.stores, nullptr}, cell, site,
                              KernelOrder::current_viewpoint());
}

// Records a plain access that barriers alone order after all that it could conflict with. Returns
// false if it is any other, and then the access must be announced in full.
template <bool writes>
bool note_if_ordered(const char* pointer, std::size_t bytes, SiteId site) {
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const Page* page = shadow::find(address / page_bytes);
  if (!page || !page->has_only_plain_accesses()) return false;
  const std::size_t offset = address % page_bytes;
  const bool fills_whole_cells = ((offset | bytes) & (page->cell_bytes() - 1)) == 0;
  if (!fills_whole_cells || offset + bytes > page_bytes) return false;
  const Viewpoint& viewpoint = kernel_order->viewpoint();
  const std::size_t end = (offset + bytes) >> page->cell_shift;
  for (std::size_t cell = offset >> page->cell_shift; cell < end; ++cell) {
    if (!note_in_cell<writes>((*page)[plain_read], (*page)[plain_write], cell, site, viewpoint))
      return false;
  }
  return true;
}

}  // namespace cpu::races
