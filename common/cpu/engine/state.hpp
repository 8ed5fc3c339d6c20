// State that every part of the backend shares: whose code is running, and whether a kernel faulted.
#pragma once

#include <cpu/types.h>

#include <cstddef>
#include <mutex>
#include <utility>

namespace cpu {

// Thrust's serial algorithms are host code that may use device memory. The backend's own accesses
// are not checked.
enum class Mode { host, thrust, kernel, backend };
inline thread_local Mode mode = Mode::host;

class InMode {
 public:
  explicit InMode(Mode next) : previous_(std::exchange(mode, next)) {}
  InMode(const InMode&) = delete;
  ~InMode() { mode = previous_; }

 private:
  Mode previous_;
};

// The one T. It is never destroyed, as the destructors of globals still call the runtime.
template <class T>
T& the() {
  static T* const instance = new T();
  return *instance;
}

// Held by whichever host thread is in the backend.
inline std::recursive_mutex backend_mutex;

// Set once a kernel has faulted. Nothing runs after that, and every call fails.
inline cudaError_t sticky_error = cudaSuccess;

// Thrust is copying, which may carry along bytes that nothing wrote, as cudaMemcpy may.
inline thread_local bool thrust_is_copying = false;

// A malloc in a kernel has returned null.
inline bool heap_has_refused = false;

// Zeroed addresses that take no memory until they are used. Ends the program if there are none.
char* reserve_addresses(std::size_t bytes);

// For new memory that is about to be filled: one call is cheaper than a fault for each page.
void commit_pages(const char* first, std::size_t bytes);

}  // namespace cpu
