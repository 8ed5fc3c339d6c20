#include "engine/state.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

char* cpu::reserve_addresses(std::size_t bytes) {
  void* range = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (range == MAP_FAILED) {
    std::perror("the CPU backend cannot reserve the addresses that it needs (is ulimit -v set?)");
    std::_Exit(2);
  }
  return static_cast<char*>(range);
}

void cpu::commit_pages(const char* first, std::size_t bytes) {
  constexpr std::size_t worth_a_call = 1 << 20, largest_page = 1 << 16;
  constexpr int populate_write = 23;  // Older headers lack it, and older kernels just refuse it.
  if (bytes < worth_a_call) return;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(first) % largest_page;
  madvise(const_cast<char*>(first) + skipped, bytes - skipped, populate_write);
}
