// Counts the host's launches, allocations, copies and waits, by where they were called from.
#pragma once

#include "engine/events.hpp"
#include "tools/profile/call_sites.hpp"

namespace cpu::profile {

bool is_on_device(const char* address);

class CallCounter final : public Listener {
 public:
  const CallCounts& counts() const { return counts_; }

  void allocated(const Allocation& allocation) override;
  void work_queued(const Work& work) override;
  void launch_begins() override;
  void work_transfers(const Transfer& transfer) override;
  void work_ends() override;
  void host_waited(const Point&) override;
  void host_waited_for_all() override;

  void thrust_begins(const char* name) override;
  void thrust_accesses(const Access& access) override;
  void thrust_returns() override;

 private:
  CallCounts counts_;
  CallSites sites_;
  Call direction_ = Call::upload;  // of the copy that is running
  std::size_t copied_ = 0;
  bool worth_waiting_for_ = false;  // work has run since the host last waited
};

}  // namespace cpu::profile
