// The calls that the compiler makes, for -fsanitize=alignment and its kin, when a check of its own
// fails.
#include <cstdint>

#include "engine/events.hpp"
#include "engine/fibers.hpp"
#include "report/report.hpp"
#include "runtime/call.hpp"

using namespace cpu;

namespace {

struct SourceLocation {
  const char* file;
  unsigned line, column;
};
struct TypeDescriptor {
  std::uint16_t kind, info;
  char name[1];  // of any length

  // An integer's descriptor holds the logarithm of its width, and whether it has a sign.
  long value_of(std::uintptr_t bits) const {
    const int unused = 64 - std::min(1 << (info >> 1), 64);
    const bool is_signed = (info & 1) != 0;
    return is_signed ? static_cast<long>(bits << unused) >> unused : static_cast<long>(bits);
  }
};
struct TypeMismatch {
  SourceLocation location;
  const TypeDescriptor* type;
  unsigned char log_alignment;
};
struct Subscript {
  SourceLocation location;
  const TypeDescriptor *array, *index;
};

void note_once_in_kernel(const void* check, Cause cause) {
  if (mode != Mode::kernel) return;
  const InMode backend(Mode::backend);
  if (is_first_at(check, cause)) report({here(cause)});
}

}  // namespace

void cpu::report_unsequenced(const char* variable) {
  const InMode backend(Mode::backend);
  const std::lock_guard lock(backend_mutex);
  fault_once(__builtin_return_address(0), Cause::unsequenced, variable);
}

extern "C" {

// The address is misaligned, or else the object that it points into is too small for the access.
void __ubsan_handle_type_mismatch_v1(const TypeMismatch* use, std::uintptr_t address) {
  if (mode != Mode::kernel) return;
  const InMode backend(Mode::backend);
  const std::size_t alignment = std::size_t{1} << use->log_alignment;
  if (address % alignment == 0) {
    const bool is_local = on_own_stack(reinterpret_cast<const void*>(address));
    if (is_local) announce(&Listener::subscript_overruns, use, nullptr, 0);
    return;
  }
  Finding finding =
      here(Cause::misaligned, reinterpret_cast<const void*>(address), address % alignment);
  finding.number = alignment;
  fail_kernel(cudaErrorMisalignedAddress, std::move(finding));
}

void __ubsan_handle_out_of_bounds(const Subscript* use, std::uintptr_t index) {
  if (mode == Mode::backend) return;
  const InMode backend(Mode::backend);
  const std::lock_guard lock(backend_mutex);
  announce(&Listener::subscript_overruns, use, use->array->name, use->index->value_of(index));
}

void __ubsan_handle_shift_out_of_bounds(const void* check, std::uintptr_t, std::uintptr_t) {
  note_once_in_kernel(check, Cause::wide_shift);
}

void __ubsan_handle_float_cast_overflow(const void* check, std::uintptr_t) {
  note_once_in_kernel(check, Cause::conversion_overflows);
}
}
