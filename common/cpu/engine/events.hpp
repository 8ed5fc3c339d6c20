// What the engine announces. A tool listens by overriding the events that it cares about.
//
// An event in a kernel concerns this_thread, this_block and this_kernel. Any event may concern
// this_work, the piece of stream work that is running.
#pragma once

#include <cpu/atomics.h>

#include <chrono>
#include <cstddef>
#include <span>

#include "engine/sites.hpp"

namespace cpu {

struct Allocation;
struct Point;
struct ThrustArguments;
struct Work;

enum class Operation { load, store, update, exchange, compare_exchange };
enum class Strength { plain, as_volatile, atomic };

// `unstated` is that of a volatile access, and of atomicAdd and its kin.
enum class Order { unstated, relaxed, acquire, release, acquire_release };
inline bool acquires(Order order) {
  return order == Order::acquire || order == Order::acquire_release;
}
inline bool releases(Order order) {
  return order == Order::release || order == Order::acquire_release;
}

struct Access {
  const char* address;
  std::size_t bytes;
  const void* code;
  Operation operation;
  Strength strength = Strength::plain;
  Order order = Order::unstated;
  Scope scope = Scope::system;
  const void* expected = nullptr;  // the bytes that a compare_exchange looks for

  // The engine fills these in.
  bool failed = false;                     // a compare_exchange that found other bytes
  SiteId site = no_site;                   // in a kernel
  const Allocation* allocation = nullptr;  // the nearest, which may not hold it

  bool reads() const { return operation != Operation::store; }
  bool writes() const { return operation != Operation::load && !failed; }
};

// A copy or a set. `from` is null for a set, and for a source that was staged.
struct Transfer {
  const char* to;
  const char* from;
  std::size_t bytes;
};

// A rule for a block that was broken.
enum class Breach {
  barrier_skipped,
  barriers_differ,
  deadlock,
  not_in_mask,
  absent_lane,
  too_much_shared_memory
};

class Listener {
 public:
  virtual void allocated(const Allocation&) {}
  virtual void renewed(const Allocation&) {}         // shared memory, for another block
  virtual void pool_hands_out(const Allocation&) {}  // when its cudaMallocAsync has its turn
  virtual void freed(const Allocation&) {}

  // Each is announced just before it happens.
  virtual void kernel_accesses(const Access&) {}
  virtual void host_accesses(const Access&) {}
  virtual void thrust_accesses(const Access&) {}  // in a serial algorithm
  virtual void work_transfers(const Transfer&) {}
  // An access that ends the kernel, or the program if it is the host's. It does not happen.
  virtual void access_is_fatal(const Access&) {}

  // Of an array whose length the compiler knows. If it was reached through a pointer, `type` is
  // null.
  virtual void subscript_overruns(const void* /*code*/, const char* /*type*/, long /*index*/) {}

  virtual void launch_begins() {}
  virtual void block_takes_over() {}  // from another, or from the host; before any block_begins
  virtual void block_begins() {}
  virtual void barrier_opens() {}
  // The lanes in `mask` have all arrived. Only __syncwarp `orders_memory`.
  virtual void lanes_meet(unsigned /*warp*/, unsigned /*mask*/, bool /*orders_memory*/) {}
  virtual void result_unused() {}  // of the thread's last atomic
  virtual void fence(Order, Scope) {}
  virtual void breached(Breach) {}
  virtual void launch_goes_on(std::chrono::seconds /*so_far*/) {}  // now and then, in a long one
  virtual void block_ends() {}
  virtual void launch_ends() {}

  // An algorithm that has ranges to read and to write.
  virtual void thrust_calls(const char* /*name*/, const ThrustArguments&) {}
  virtual void thrust_returns() {}
  virtual void thrust_begins(const char* /*name*/) {}  // before each thrust_returns

  virtual void work_queued(const Work&) {}
  virtual void work_begins() {}
  virtual void work_ends() {}
  virtual void host_waited(const Point&) {}
  virtual void host_waited_for_all() {}
  virtual void handle_made(const void* /*stream_or_event*/) {}
  virtual void handle_destroyed(const void* /*stream_or_event*/) {}
  virtual void status_dropped(const char* /*call*/) {}  // whether or not the call failed
  virtual void launch_gives_status() {}  // the last was made by a call, and not by <<<...>>>
  virtual void last_error_read() {}
  virtual void host_reads_clock() {}
  virtual void program_is_ending() {}
  virtual void program_ends() {}  // after its last finding

 protected:
  ~Listener() = default;
};

// Whoever is linked with the engine defines this. They hear each event in this order.
std::span<Listener* const> listeners();

template <class... Parameters, class... Arguments>
void announce(void (Listener::*event)(Parameters...), const Arguments&... arguments) {
  for (Listener* listener : listeners()) (listener->*event)(arguments...);
}

}  // namespace cpu
