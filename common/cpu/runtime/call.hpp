// What the runtime's calls share.
#pragma once

#include <cpu/api.h>

#include <string_view>

#include "engine/state.hpp"
#include "engine/streams.hpp"
#include "report/finding.hpp"

namespace cpu {

inline thread_local cudaError_t last_error = cudaSuccess;

// Starts the runtime on first use. False once the program's exit has shut it down.
bool runtime_is_up();

// The frame of every runtime call.
template <class Body>
cudaError_t api(const Body& body) {
  const InMode backend(Mode::backend);
  const std::lock_guard lock(backend_mutex);
  if (!runtime_is_up()) return cudaErrorCudartUnloading;
  cudaError_t status = sticky_error ? sticky_error : body();
  if (sticky_error) status = sticky_error;
  if (status != cudaSuccess && status != cudaErrorNotReady) last_error = status;
  return status;
}

// The frame of a call that only describes the device, and so works after a kernel has faulted.
template <class Body>
cudaError_t inquiry(const Body& body) {
  const std::lock_guard lock(backend_mutex);
  const cudaError_t stuck = std::exchange(sticky_error, cudaSuccess);
  const cudaError_t status = api(body);
  sticky_error = stuck;
  return status;
}

// A runtime call that only reports a value.
template <class T>
cudaError_t answer(T* place, const T& value) {
  return api([&] {
    if (!place) return cudaErrorInvalidValue;
    *place = value;
    return cudaSuccess;
  });
}

// A finding about the code that has called the runtime, and the memory at `address`.
Finding here(Cause cause, const void* address = nullptr, std::size_t bytes = 0);

// Reports a fault that a GPU would let pass.
void fault(Finding finding);

// Whether this is the first time that `site`, a place in the program, has given this cause. Most
// findings at such a site are not worth the time that it takes to trace them.
bool is_first_at(const void* site, Cause cause);

// Reports a fault of the calling code, if it is the first at its site.
void fault_once(const void* site, Cause cause, std::string_view text);

// Says why a call fails, and returns `error`. The program may well handle it.
cudaError_t refuse(cudaError_t error, Finding why);

// Reports a fault of the running thread that stops the kernel on a GPU too.
[[noreturn]] void fail_kernel(cudaError_t error, Finding why);

// A call or a launch has failed unseen. That is a fault unless the program asks for the last error.
void expect_error_check(Finding if_never_checked);
void report_unchecked_errors();

// True while the program's exit runs the work that it never waited for.
inline bool is_shutting_down = false;

// Reports all that is left, and sets the exit status if there was a fault.
void end_program();

void catch_crashes();

inline std::size_t stack_limit = 1024;  // of a GPU's thread
inline std::size_t heap_limit = 8 << 20;
inline bool heap_has_been_used = false;

// Null if the stream was destroyed.
Stream* stream_of(cudaStream_t handle);

// Queues work for the code that has called the runtime.
cudaError_t queue(cudaStream_t handle, Task::Kind kind, std::function<void()> run);

}  // namespace cpu
