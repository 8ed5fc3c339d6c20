// The calls that -fsanitize=thread puts before every plain load and store. The sanitizer's own
// runtime is not linked: these take its place.
//
// They run so often that the engine's and the tools' commonest cases are all inlined here. Whatever
// one of them cannot settle at once goes to the engine, which announces it in full.

// With these passes, g++ keeps so many values at hand that every hook begins by saving registers.
#ifndef __clang__
#pragma GCC optimize("no-tree-pre", "no-code-hoisting")
#endif

#include "engine/access.hpp"
#include "engine/host_addresses.hpp"
#include "engine/local_arrays.hpp"
#include "tools/guest.hpp"
#include "tools/races/kernel_races.hpp"
#include "tools/shortcuts.hpp"
#include "tools/unwritten.hpp"

namespace cpu {
namespace {

template <bool writes>
bool settle_routine(const char* address, std::size_t bytes, const Routine& routine) {
  const auto [allocation, site] = routine;
  if (!writes && unwritten::is_unwritten(*allocation, address)) return false;
  if (!races::note_if_ordered<writes>(address, bytes, site)) return false;
  if (writes) unwritten::note_write(*allocation, address, bytes);
  if (on_routine_access) on_routine_access(address, bytes, site, writes, *allocation);
  return true;
}

template <bool writes, bool size_is_fixed>
[[gnu::noinline, gnu::flatten]] void look_up_access(const char* address, std::size_t bytes,
                                                    const void* code) {
  const Routine routine = as_routine(address, bytes, code, writes);
  if (!routine.allocation || !settle_routine<writes>(address, bytes, routine)) {
    return perform_plain(address, bytes, code, writes);
  }
  // A guest must hear of every access.
  if (size_is_fixed && !on_routine_access) shortcuts::open(code, bytes, routine);
}

template <bool writes, std::size_t bytes>
void take_shortcut_in_new_view(const char* address, const void* code);

// Does just what look_up_access would. Every call in it is its last step, so it saves no registers.
template <bool writes, std::size_t bytes>
[[gnu::always_inline]] inline void take_shortcut(const char* address, const void* code) {
  if (!races::KernelOrder::viewpoint_is_current()) [[unlikely]] {
    return take_shortcut_in_new_view<writes, bytes>(address, code);
  }
  const auto look_up = [=] { look_up_access<writes, true>(address, bytes, code); };
  const auto announce_in_full = [=] { perform_plain(address, bytes, code, writes); };
  const shortcuts::Shortcut& shortcut = shortcuts::at(code);
  if (shortcut.code != code) [[unlikely]] {
    const bool needs_no_check = !writes && bytes == sizeof blockDim.x && is_in_launch_size(address);
    if (!needs_no_check) return look_up();
    if (uses_up_turn(writes)) announce_in_full();
    return;
  }
  if (!shortcut.has_element_at<bytes>(address)) [[unlikely]]
    return look_up();

  const races::SimplePage& page = races::shadow::simple_page(address, std::countr_zero(bytes));
  if (!(writes ? page.stores : page.reads.latest)) [[unlikely]]
    return look_up();
  if (!writes && *address == shortcut.filler) [[unlikely]] {
    if (shortcut.has_flags) return look_up();
  }

  if (uses_up_turn(writes)) [[unlikely]]
    return announce_in_full();
  const std::size_t cell = reinterpret_cast<std::uintptr_t>(address) % races::page_bytes / bytes;
  if (!races::note_in_simple<writes>(page, cell, shortcut.site)) [[unlikely]] {
    return announce_in_full();
  }
  if (writes && shortcut.has_flags) unwritten::set_flags<bytes>(address);
}

template <bool writes, std::size_t bytes>
[[gnu::noinline, gnu::flatten]] void take_shortcut_in_new_view(const char* address,
                                                               const void* code) {
  races::kernel_order->viewpoint();
  take_shortcut<writes, bytes>(address, code);
}

[[gnu::noinline]] void on_host_access(const char* address, std::size_t bytes, const void* code,
                                      bool writes) {
  if (is_watched(address)) perform_plain(address, bytes, code, writes);
}

// `fixed_bytes` is 0 if the size varies.
template <bool writes, std::size_t fixed_bytes = 0>
[[gnu::always_inline]] inline void on_access(const void* place, std::size_t bytes,
                                             const void* code) {
  const char* address = static_cast<const char*>(place);
  constexpr bool likely_a_parameter = !writes && fixed_bytes == sizeof(void*);
  if (mode != Mode::kernel) [[unlikely]] {
    if (may_be_allocated(address)) on_host_access(address, bytes, code, writes);
  } else if (__builtin_expect(on_own_stack(address), likely_a_parameter)) {
    check_local_access(address + bytes - 1, code);
  } else if constexpr (fixed_bytes != 0) {
    take_shortcut<writes, fixed_bytes>(address, code);
  } else {
    look_up_access<writes, false>(address, bytes, code);
  }
}

}  // namespace
}  // namespace cpu

#define HOOK(name, writes, bytes)                                          \
  [[gnu::flatten]] void __tsan_##name(void* at) {                          \
    cpu::on_access<writes, bytes>(at, bytes, __builtin_return_address(0)); \
  }
#define HOOKS(bytes)                                                             \
  HOOK(read##bytes, false, bytes)                                                \
  HOOK(write##bytes, true, bytes)                                                \
  [[gnu::alias("__tsan_read" #bytes)]] void __tsan_unaligned_read##bytes(void*); \
  [[gnu::alias("__tsan_write" #bytes)]] void __tsan_unaligned_write##bytes(void*)

extern "C" {

HOOKS(1);
HOOKS(2);
HOOKS(4);
HOOKS(8);
HOOKS(16);

void __tsan_read_range(void* at, std::size_t bytes) {
  if (bytes > 0) cpu::on_access<false>(at, bytes, __builtin_return_address(0));
}
void __tsan_write_range(void* at, std::size_t bytes) {
  if (bytes > 0) cpu::on_access<true>(at, bytes, __builtin_return_address(0));
}
// Only clang calls this, and it puts no hook before the read of the vtable itself.
void __tsan_vptr_read(void** at) {
  cpu::on_access<false>(static_cast<void*>(at), sizeof *at, __builtin_return_address(0));
  if (cpu::mode == cpu::Mode::kernel)
    cpu::on_access<false>(*at, sizeof *at, __builtin_return_address(0));
}
void __tsan_vptr_update(void* at, void* vtable) {
  if (cpu::mode == cpu::Mode::kernel) cpu::kernel_builds_object(vtable);
  cpu::on_access<true>(at, sizeof(void*), __builtin_return_address(0));
}
void __tsan_init() {}

// The linker sends memcpy, memmove and memset here; clang 15 and later call the __tsan_ names.
void* __real_memmove(void*, const void*, std::size_t);
void* __wrap_memmove(void* to, const void* from, std::size_t bytes) {
  if (cpu::mode != cpu::Mode::backend && bytes > 0) {
    cpu::on_access<false>(from, bytes, __builtin_return_address(0));
    cpu::on_access<true>(to, bytes, __builtin_return_address(0));
  }
  return __real_memmove(to, from, bytes);
}
void* __wrap_memset(void* to, int value, std::size_t bytes) {
  if (bytes > 0) cpu::on_access<true>(to, bytes, __builtin_return_address(0));
  return __real_memset(to, value, bytes);
}
[[gnu::alias("__wrap_memmove")]] void* __wrap_memcpy(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memmove")]] void* __tsan_memcpy(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memmove")]] void* __tsan_memmove(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memset")]] void* __tsan_memset(void*, int, std::size_t);
}
