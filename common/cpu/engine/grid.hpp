// A kernel's launch, its blocks and their threads.
#pragma once

#include <cpu/atomics.h>
#include <cpu/launch.h>

#include <array>
#include <csetjmp>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/fibers.hpp"
#include "engine/sites.hpp"

namespace cpu {

struct Allocation;

inline constexpr unsigned most_threads_in_block = 1024;
inline constexpr std::size_t shared_limit = 48 << 10;
inline constexpr std::size_t most_resident = 2048;  // blocks

inline std::size_t volume(dim3 size) { return std::size_t{size.x} * size.y * size.z; }

inline uint3 unflatten(std::size_t number, dim3 size) {
  return {unsigned(number % size.x), unsigned(number / size.x % size.y),
          unsigned(number / size.x / size.y)};
}

struct Kernel {
  dim3 grid, block;
  std::size_t shared_bytes;
  KernelInfo info{};
  void (*body)(void*) = nullptr;
  std::vector<char> parameters{};
  Sites* sites = nullptr;
  bool cooperative = false;
  std::size_t most_shared_bytes = shared_limit;  // static and dynamic together

  // Each word of the parameters, as if it were a pointer.
  std::span<const char* const> arguments() const {
    return {reinterpret_cast<const char* const*>(parameters.data()),
            parameters.size() / sizeof(char*)};
  }
};

// What a thread found at its last volatile or atomic read.
struct Poll {
  const void* address;
  std::uint64_t value;
  long reads_left;  // in the turn, which shows how many it has made since
};

struct Offers {
  std::array<unsigned long long, 32> values;
  unsigned junk;  // a bit for each lane
};

struct Thread {
  uint3 index;
  unsigned rank;                          // within its block
  Fiber fiber{};                          // while it waits partway through
  const char* waits_at = nullptr;         // on that fiber's stack
  Scope scope = Scope::system;            // of the libcu++ atomic that it is in
  std::jmp_buf* restart = nullptr;        // takes its fiber back to the start
  const char* recursion_start = nullptr;  // on its stack
  Poll last_poll{};
  bool may_hold_lock = false;  // it has won an exchange or a compare, and looked at the result
  // At a warp collective: the lanes that it waits for, and where they leave their values.
  unsigned mask = 0;
  unsigned long long offer = 0;
  Offers* offers = nullptr;
  bool offers_junk = false, was_given_junk = false;    // which came from an absent lane
  unsigned long long clean_offer = 0, clean_gift = 0;  // the last that were not junk
  const void* asking_at = nullptr;                     // the __activemask() that it waits at

  unsigned warp() const { return rank / 32; }
  unsigned lane() const { return rank % 32; }
};

// Threads of one block, first in, first out.
class ThreadQueue {
 public:
  bool empty() const { return first_ == end_; }
  unsigned size() const { return end_ - first_; }
  void push(Thread* thread) { threads_[end_++ % threads_.size()] = thread; }
  const Thread* front() const { return threads_[first_ % threads_.size()]; }
  Thread* pop() { return threads_[first_++ % threads_.size()]; }

 private:
  unsigned first_ = 0, end_ = 0;
  std::array<Thread*, most_threads_in_block> threads_;
};

// Room for one block at a time.
struct Block {
  unsigned slot = 0;       // which room
  std::size_t number = 0;  // of the block that is in it, within the grid
  uint3 index{};
  std::vector<Thread> threads;
  unsigned alive = 0;
  unsigned turns_taken = 0;  // since it last made way for another block
  bool has_worked = false;   // used device or managed memory

  ThreadQueue at_barrier;
  int barrier_line = 0, votes = 0, last_votes = 0;
  unsigned reached_end = 0;  // threads that ran to the kernel's closing brace
  bool bypassed = false;     // some did so while the others were at the last barrier

  // For each warp.
  std::array<unsigned, 32> live_lanes{}, waiting_lanes{};
  std::vector<Thread*> asking_who_is_active;

  // For each __shared__ variable. Only those with an address are in use by this block.
  std::vector<Allocation*> shared;
  std::vector<void*> shared_addresses;
  std::size_t static_shared_bytes = 0;

  ThreadQueue ready;
};

inline const Kernel* this_kernel = nullptr;
inline Block* this_block = nullptr;
inline Thread* this_thread = nullptr;

}  // namespace cpu
