// Finds races between the threads of one launch. This is the part that every access runs.
#pragma once

#include "tools/races/kernel_order.hpp"
#include "tools/races/shadow.hpp"

namespace cpu::races {

// As note_if_ordered, for one cell.
template <bool writes>
bool note_in_cell(const History& reads, const History& stores, std::size_t cell, SiteId site,
                  const Viewpoint& viewpoint) {
  if (writes && !reads.all_precede(cell, viewpoint)) return false;
  // Most often the last store came before a barrier, which is the quickest to see.
  if (stores.latest && (stores.remote || !viewpoint.precedes_barrier(stores.latest[cell])))
      [[unlikely]] {
    if (!writes && viewpoint.is_own_and_fresh(stores.latest[cell])) return true;
    if (!stores.all_precede(cell, viewpoint)) return false;
  }
  return (writes ? stores : reads).remember(cell, viewpoint.now | site, viewpoint);
}

// As note_if_ordered, for what shadow::find_simple has found, once the viewpoint is current.
template <bool writes>
bool note_in_simple(const Page& page, std::size_t cell, SiteId site) {
  const History stores{page[plain_write].latest, nullptr};
  return note_in_cell<writes>(page[plain_read], stores, cell, site,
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
