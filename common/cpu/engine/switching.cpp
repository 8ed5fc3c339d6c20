#include "engine/switching.hpp"

#include <array>
#include <new>

namespace cpu {

#ifdef __x86_64__

// The caller has saved every register but these six.
asm(R"(
  .pushsection .text
  .p2align 6
  .globl cpu_switch_stacks
  .type cpu_switch_stacks, @function
cpu_switch_stacks:
  .irp name, rbp, rbx, r12, r13, r14, r15
  push %\name
  .endr
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  .irp name, r15, r14, r13, r12, rbx, rbp
  pop %\name
  .endr
  ret
  .size cpu_switch_stacks, . - cpu_switch_stacks
  .popsection
)");

// The first switch to it returns into `body`, whose own return address of 0 ends every backtrace.
Fiber fiber_on(std::span<char> stack, void (*body)()) {
  struct FirstFrame {
    std::array<void*, 6> registers;
    void (*body)();
    void* caller;
  };
  return Fiber(new (stack.last(sizeof(FirstFrame)).data()) FirstFrame{{}, body, nullptr});
}

#else

namespace {

// Fibers are reused and never end, so no stack comes back.
struct GivenStack {
  std::span<char> bytes;

  boost::context::stack_context allocate() const {
    boost::context::stack_context stack{};
    stack.size = bytes.size();
    stack.sp = bytes.data() + bytes.size();
    return stack;
  }
  static void deallocate(boost::context::stack_context&) {}
};

}  // namespace

Fiber fiber_on(std::span<char> stack, void (*body)()) {
  return {std::allocator_arg, GivenStack{stack}, [body](Fiber&& previous) {
            parking->swap(previous);
            body();
            return Fiber();
          }};
}

#endif

}  // namespace cpu
