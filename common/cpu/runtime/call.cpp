// Start-up, shut-down, and how a call reports what is wrong.
#include "runtime/call.hpp"

#include <cstdlib>
#include <set>

#include "engine/random.hpp"
#include "engine/scheduler.hpp"
#include "report/report.hpp"
#include "tools/actors.hpp"
#include "tools/toolbox.hpp"

namespace cpu {

[[gnu::destructor]] void end_program() {
  const InMode backend(Mode::backend);
  announce(&Listener::program_is_ending);
  report_everything();
  report_unchecked_errors();
  announce(&Listener::program_ends);
  exit_if_diagnosed();
}

bool runtime_is_up() {
  static bool up = [] {
    const char* seed = std::getenv("COURSE_SEED");
    seed_schedule(seed ? std::strtoull(seed, nullptr, 10) : 1);
    catch_crashes();
    // As with CUDA's runtime, globals made before this moment are destroyed after the shut-down.
    std::atexit([] {
      is_shutting_down = true;
      cudaDeviceSynchronize();
      up = false;
    });
    return true;
  }();
  return up;
}

Finding here(Cause cause, const void* address, std::size_t bytes) {
  return {.cause = cause, .actor = current_actor(), .place = place_of(address), .bytes = bytes};
}

void fault(Finding finding) {
  cpu_fault_found();
  report({std::move(finding)});
}

bool is_first_at(const void* site, Cause cause) {
  return the<std::set<std::pair<const void*, Cause>>>().emplace(site, cause).second;
}

void fault_once(const void* site, Cause cause, std::string_view text) {
  if (!is_first_at(site, cause)) return;
  Finding finding = here(cause);
  finding.text = text;
  fault(std::move(finding));
}

cudaError_t refuse(cudaError_t error, Finding why) {
  why.refusal = error;
  report({std::move(why)});
  return error;
}

void fail_kernel(cudaError_t error, Finding why) {
  fault(std::move(why));
  abort_kernel(error);
}

}  // namespace cpu
