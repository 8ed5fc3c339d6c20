#include "tools/toolbox.hpp"

#include <array>

#include "engine/grid.hpp"
#include "engine/state.hpp"
#include "tools/guest.hpp"
#include "tools/races/kernel_order.hpp"
#include "tools/races/stream_order.hpp"
#include "tools/shortcuts.hpp"
#include "tools/suspects.hpp"

namespace cpu {
namespace {

std::span<Tool* const> tools() {
  // Those that raise suspects come before those that may acquit them.
  static const std::array all{&barriers_tool(),     &bounds_tool(),   &unwritten_tool(),
                              &overlap_tool(),      &progress_tool(), &kernel_races_tool(),
                              &stream_races_tool(), &leaks_tool(),    &lost_results_tool(),
                              &swapped_grid_tool(), &timers_tool()};
  return all;
}

void report_findings(bool with_suspects) {
  Findings findings;
  for (Tool* tool : tools()) tool->collect(findings);
  if (with_suspects) suspects::convict(findings);
  if (!findings.empty()) report(std::move(findings));
}

// Takes the findings to the report, once they have been counted and cannot be explained away.
class Courier final : public Listener {
 public:
  void work_begins() override { job_ = order_.current(); }

  void work_ends() override {
    std::erase_if(may_yet_race_, [&](const auto& job) { return !order_.has_rivals(*job); });
    if (suspects::any() && order_.has_rivals(*job_)) may_yet_race_.push_back(job_);
    report_findings(may_yet_race_.empty());
  }

  void thrust_returns() override { report_findings(may_yet_race_.empty()); }
  void host_waited(const Point&) override { report_findings(may_yet_race_.empty()); }
  void host_waited_for_all() override { report_findings(true); }

  void launch_goes_on(std::chrono::seconds) override { report_findings(false); }
  void subscript_overruns(const void*, const char*, long) override {
    if (!this_work) report_findings(false);
  }
  void access_is_fatal(const Access&) override {
    if (!this_thread) report_everything();
  }

 private:
  races::StreamOrder& order_ = the<races::StreamOrder>();
  races::JobPointer job_;
  std::vector<races::JobPointer> may_yet_race_;
};

struct AllListeners : std::vector<Listener*> {
  AllListeners() {
    races::kernel_order = &the<races::KernelOrder>();
    push_back(races::kernel_order);
    push_back(&the<races::StreamOrder>());
    insert(end(), tools().begin(), tools().end());
    push_back(&shortcuts::closer());
    push_back(&the<Courier>());
    if (cpu_admit_guest) cpu_admit_guest(*this);
  }
};

}  // namespace

std::span<Listener* const> listeners() { return the<AllListeners>(); }

void add_guest(Listener& listener) { the<AllListeners>().push_back(&listener); }

void report_everything() { report_findings(true); }

}  // namespace cpu
