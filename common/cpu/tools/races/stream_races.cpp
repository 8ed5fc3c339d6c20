// Finds races between streams, and between a stream and the host.
//
// Work runs only once something waits for it, so whatever it might race with has either run or is
// still queued. Each job is therefore compared with the *footprints* that earlier ones left, and
// leaves its own only if a rival is still to come. A program with one stream leaves none.
#include <algorithm>
#include <bit>
#include <unordered_map>

#include "engine/state.hpp"
#include "tools/actors.hpp"
#include "tools/races/kernel_order.hpp"
#include "tools/races/range_map.hpp"
#include "tools/races/shadow.hpp"
#include "tools/races/stream_order.hpp"
#include "tools/suspects.hpp"
#include "tools/toolbox.hpp"

namespace cpu::races {
namespace {

struct Footprint {
  JobPointer job;
  Kind kind;
  std::shared_ptr<const Trace> at{};  // null for a copy, a set or a free by a stream
  bool is_thrust = false;
  bool is_free = false;

  bool operator==(const Footprint&) const = default;
};

bool is_plain(const Footprint& footprint) { return footprint.kind.protection == Protection::none; }

// The narrowest atomic that is good between these two.
Protection needed_between(const Job& a, const Job& b) {
  const auto is_kernel = [](const Job& job) {
    return job.work && job.work->task.kind == Task::Kind::kernel;
  };
  return is_kernel(a) && is_kernel(b) ? Protection::device : Protection::system;
}

bool conflict(const Footprint& a, const Footprint& b) {
  const auto is_protected = [needed = needed_between(*a.job, *b.job)](const Footprint& footprint) {
    const Protection protection = footprint.kind.protection;
    return protection == Protection::as_volatile || protection >= needed;
  };
  return (a.kind.writes || b.kind.writes) && !(is_protected(a) && is_protected(b));
}

// Whether a job that reads what `store` wrote is thereby ordered after the job that wrote it.
bool is_signal(const Footprint& store, const Footprint& read) {
  if (!store.kind.writes || conflict(store, read)) return false;
  const bool between_kernels = needed_between(*store.job, *read.job) == Protection::device;
  const bool by_host_code = !store.job->work || store.job->work->task.kind != Task::Kind::kernel;
  return by_host_code || store.job->fenced >= (between_kernels ? Scope::device : Scope::system);
}

// The host stores one word, which a kernel watches through a volatile. NVIDIA's samples hold a
// stream back in this way, with no volatile on the host's side.
bool is_latch(Range range, const Footprint& store, const Footprint& read) {
  const bool is_hosts_store = !store.job->work && !store.is_free && store.kind == plain_write;
  const bool is_watched = read.kind == Kind{Protection::as_volatile, false};
  return is_hosts_store && is_watched && range.size() <= sizeof(void*);
}

Cause cause_of(const Footprint& a, const Footprint& b) {
  const auto is_upload = [](const Footprint& footprint) {
    return footprint.job->work && footprint.job->work->task.kind == Task::Kind::upload;
  };
  const auto is_host = [](const Footprint& footprint) {
    return !footprint.job->work && !footprint.is_thrust;
  };
  if (a.is_free || b.is_free) return Cause::pool_memory_freed_too_soon;
  if (is_host(a) || is_host(b)) {
    return is_plain(a) || is_plain(b) ? Cause::host_too_soon : Cause::host_needs_system_scope;
  }
  if (!is_plain(a) && !is_plain(b)) return Cause::narrow_atomic;
  const Footprint& first_queued = a.job->queued_at < b.job->queued_at ? a : b;
  return is_upload(first_queued) ? Cause::overtaken_upload : Cause::unordered_streams;
}

Actor actor_for(const Footprint& footprint) {
  return {.at = footprint.at ? *footprint.at : Trace(),
          .work = footprint.job->work,
          .writes = footprint.kind.writes,
          .strength = footprint.kind.strength(),
          .is_thrust = footprint.is_thrust};
}

class StreamRaces final : public Tool {
 public:
  void host_accesses(const Access& access) override { note_host_access(access, false); }
  void thrust_accesses(const Access& access) override { note_host_access(access, true); }

  void work_queued(const Work&) override { end_host_job(); }
  void work_begins() override {
    end_host_job();
    keeps_footprints_ = !host_waits_for_this_work || order_.has_rivals(*order_.current());
  }
  void work_ends() override { end_host_job(); }

  void work_transfers(const Transfer& transfer) override {
    for (const auto& [first, kind] :
         {std::pair(transfer.from, plain_read), {transfer.to, plain_write}}) {
      if (nearest(first)) step({first, first + transfer.bytes}, {order_.current(), kind});
    }
  }

  // The pool hands memory out and takes it back in the order of a stream, so each is like a write.
  void pool_hands_out(const Allocation& allocation) override {
    step(range_of(allocation), {order_.current(), plain_write});
  }
  void freed(const Allocation& allocation) override {
    if (this_kernel || !work_is_outstanding) return;
    Footprint footprint{order_.current(), plain_write};
    if (!this_work) {
      end_host_job();
      keeps_footprints_ = true;
      footprint.at = std::make_shared<Trace>(trace());
      footprint.is_free = true;
    }
    step(range_of(allocation), footprint);
  }

  void launch_ends() override {
    if (!keeps_footprints_ && tracks_.empty()) return;
    // A flag that the kernel read orders all the rest that it did, so the flags go first.
    for (const bool plain : {false, true}) {
      shadow::for_each_page([&](const Page& page) { step_through(page, plain); });
    }
    kernel_sites_.clear();
  }

  void host_waited(const Point&) override { forget_settled(); }
  void host_waited_for_all() override {
    end_host_job();
    tracks_.clear();
  }

  void collect(Findings& findings) override {
    if (!this_kernel) end_host_job();
    ledger_.drain(findings);
  }

 private:
  // Neighbouring accesses from one place in the host's code, taken together to save time.
  struct Run {
    Footprint footprint;
    Range range;
  };

  static Range range_of(const Allocation& allocation) {
    return {allocation.begin, allocation.begin + allocation.size};
  }

  void note_host_access(const Access& access, bool is_thrust) {
    if (!work_is_outstanding || access.allocation->space == Space::variable) return;
    const Range range{access.address, access.address + access.bytes};
    const Kind kind{protection_of(access), access.writes()};
    // One call of memcpy is the site of both a read and a write.
    const auto [entry, is_new] =
        runs_.try_emplace(static_cast<const char*>(access.code) + kind.writes);
    Run& run = entry->second;
    if (is_new) {
      run = {{order_.current(), kind, std::make_shared<Trace>(trace()), is_thrust}, range};
    } else if (range.begin <= run.range.end && range.end >= run.range.begin) {
      run.range = {std::min(range.begin, run.range.begin), std::max(range.end, run.range.end)};
    } else {
      step_as_host(run);
      run.range = range;
    }
    if (kind.protection == Protection::none) return;

    // What came before a flag is one job, and what comes after it another.
    const Run flag = run;
    runs_.erase(entry);
    end_host_job();
    step_as_host(flag);
    if (kind.writes) order_.host_signals();
  }

  void step_as_host(const Run& run) {
    if (!run.footprint.job->work) keeps_footprints_ = order_.has_rivals(*run.footprint.job);
    step(run.range, run.footprint);
  }

  void end_host_job() {
    if (runs_.empty()) return;
    for (const auto& [code, run] : runs_) step_as_host(run);
    runs_.clear();
  }

  void step_through(const Page& page, bool plain) {
    const Allocation* allocation = nearest(page.address_of(0));
    if (allocation && allocation->is_shared()) return;
    for (unsigned rest = page.kinds_seen; rest != 0; rest &= rest - 1) {
      const Kind kind = Kind::numbered(std::countr_zero(rest));
      if (plain != (kind.protection == Protection::none)) continue;
      const Stamp* stamps = page[kind].latest;
      for (std::size_t first = 0, end = 0; first < page.cells(); first = end) {
        const SiteId site = site_of(stamps[first]);
        while (end < page.cells() && site_of(stamps[end]) == site) ++end;
        if (site == no_site) continue;
        std::shared_ptr<const Trace>& at = kernel_sites_[site];
        if (!at) at = std::make_shared<Trace>((*this_kernel->sites)[site]);
        step({page.address_of(first), page.address_of(end)}, {order_.current(), kind, at});
      }
    }
  }

  // Compares a footprint with those that others left, and leaves it there if that is needed.
  void step(Range range, const Footprint& footprint) {
    for (const auto& [track, footprints] : tracks_) {
      const bool may_matter = track.second.writes || footprint.kind.writes;
      if (track.first == footprint.job->stream || !may_matter) continue;
      footprints.visit(range, [&](Range part, const Footprint& other) {
        if (happens_before(*other.job, *footprint.job)) return;
        if (is_latch(part, other, footprint)) return;
        if (conflict(other, footprint)) {
          found(part, footprint, other);
        } else if (is_signal(other, footprint)) {
          order_.receive_from(*other.job);
        }
      });
    }
    if (keeps_footprints_)
      tracks_[{footprint.job->stream, footprint.kind}].assign(range, footprint);
  }

  void found(Range range, const Footprint& one, const Footprint& other) {
    suspects::acquit(range.begin, range.size());
    const auto site = [](const Footprint& footprint) -> const void* {
      if (footprint.at) return footprint.at.get();
      return footprint.job.get();
    };
    const FindingKey key{cause_of(one, other), site(one), site(other)};
    const bool is_in_order = one.job->queued_at > other.job->queued_at;
    ledger_.add_once(key, [&] {
      return Finding{key.cause, actor_for(is_in_order ? one : other),
                     actor_for(is_in_order ? other : one), place_of(range.begin), range.size()};
    });
  }

  void forget_settled() {
    end_host_job();
    std::size_t count = 0;
    for (const auto& [track, footprints] : tracks_) count += footprints.size();
    const bool is_small = count < 64;
    if (!is_small && count < 2 * kept_last_time_ && order_.has_unwaited_work()) return;
    kept_last_time_ = 0;
    for (auto& [track, footprints] : tracks_) {
      footprints.erase_if([&](const Footprint& left) { return order_.is_settled(*left.job); });
      kept_last_time_ += footprints.size();
    }
    std::erase_if(tracks_, [](const auto& entry) { return entry.second.size() == 0; });
  }

  StreamOrder& order_ = the<StreamOrder>();
  // A stream's later footprint of the same kind is ordered before less, so it replaces the earlier.
  std::map<std::pair<const Stream*, Kind>, RangeMap<Footprint>> tracks_;
  bool keeps_footprints_ = false;
  std::size_t kept_last_time_ = 0;
  std::map<const char*, Run> runs_;
  std::unordered_map<SiteId, std::shared_ptr<const Trace>> kernel_sites_;
  Ledger ledger_;
};

}  // namespace
}  // namespace cpu::races

cpu::Tool& cpu::stream_races_tool() { return the<races::StreamRaces>(); }
