// The experiments by which an exercise's rules are tried.
#include <algorithm>
#include <cstring>
#include <set>

#include "engine/memory.hpp"
#include "engine/state.hpp"
#include "engine/streams.hpp"
#include "tools/guest.hpp"
#include "tools/profile/call_counter.hpp"
#include "watch.hpp"

namespace course {
namespace {

using namespace cpu;
using profile::Call;
using profile::is_on_device;

bool device_is_idle = false;

profile::CallCount count_of(Call call) {
  profile::CallCount total;
  for (const auto& [trace, calls] : the<profile::CallCounter>().counts()) {
    if (calls.contains(call)) total += calls.at(call);
  }
  return total;
}

// Counts the sectors of device memory that no longer hold the filler.
class Footprint final : public Listener {
 public:
  void allocated(const Allocation& allocation) override {
    if (allocation.space == Space::device || allocation.space == Space::managed)
      live_.insert(&allocation);
  }
  void freed(const Allocation& allocation) override {
    if (live_.erase(&allocation) > 0) in_freed_ += sectors_written(allocation);
  }

  std::size_t sectors() const {
    std::size_t total = in_freed_;
    for (const Allocation* allocation : live_) total += sectors_written(*allocation);
    return total;
  }

 private:
  static std::size_t sectors_written(const Allocation& allocation) {
    constexpr std::size_t sector = 32;
    const std::string_view bytes(allocation.begin, allocation.size);
    std::size_t written = 0;
    for (std::size_t at = 0; at < bytes.size(); at += sector) {
      written += bytes.substr(at, sector).find_first_not_of(allocation.filler) != bytes.npos;
    }
    return written;
  }

  std::set<const Allocation*> live_;
  std::size_t in_freed_ = 0;
};

// Spoils the device's sets and copies, and counts the launches and copies that came to nothing.
class Spoiler final : public Listener {
 public:
  std::size_t in_vain = 0;

  void work_queued(const Work& work) override { in_vain += work.task.kind == Task::Kind::kernel; }

  void work_transfers(const Transfer& transfer) override {
    if (is_on_device(transfer.to) && (is_set() || is_on_device(transfer.from))) {
      targets_.push_back(transfer);
    }
  }
  void work_ends() override {
    in_vain += !targets_.empty() && !is_set();
    for (const Transfer& target : std::exchange(targets_, {})) {
      std::memset(const_cast<char*>(target.to), '?', target.bytes);
    }
  }

 private:
  static bool is_set() { return this_work->task.kind == Task::Kind::set; }

  std::vector<Transfer> targets_;
};

template <class... Guests>
void admit() {
  const InMode backend(Mode::backend);
  (add_guest(the<Guests>()), ...);
}

}  // namespace

Usage usage_of(const Case& run) {
  admit<profile::CallCounter, Footprint>();
  run();
  std::map<Cost, watch::ByLine> costs = watch::costs();
  return {.launches = count_of(Call::launch).times,
          .default_stream_launches = watch::total_of(costs[Cost::default_stream]),
          .downloads = count_of(Call::download).times,
          .downloaded_bytes = count_of(Call::download).bytes,
          .pageable_uploads = watch::total_of(costs[Cost::pageable]),
          .sectors_written = the<Footprint>().sectors(),
          .uses_shared_memory = watch::so_far().uses_shared_memory};
}

bool passes_with_no_device(const Case& run) {
  admit<profile::CallCounter, Spoiler>();
  device_is_idle = true;
  const bool passes = run().ok();
  // Thrust's serial algorithms cannot be stopped. They count as launches, or as copies.
  const bool thrust_worked =
      count_of(Call::launch).times + count_of(Call::device_copy).times > the<Spoiler>().in_vain;
  return passes && !thrust_worked;
}

}  // namespace course

// The linker sends each launch here.
extern "C" {

decltype(cpu::cpu_launch) __real_cpu_launch;
void __wrap_cpu_launch(cpu::KernelInfo info, void (*body)(void*), const void* parameters,
                       std::size_t bytes) {
  const auto do_nothing = [](void*) {};
  __real_cpu_launch(info, course::device_is_idle ? +do_nothing : body, parameters, bytes);
}
}
