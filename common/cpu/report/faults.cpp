// The words for each fault that is not a race, and for each call that is refused.
#include <cpu/api.h>

#include "report/phrases.hpp"
#include "report/wording.hpp"

namespace cpu {
namespace {

struct Lesson {
  std::string what, advice;
  const char* chapter;
};

// For a fault of sizes or offsets, which each kind of memory's own chapter covers.
const char* chapter_for_memory(const Finding& finding) {
  if (!finding.place) return chapter::offsets;
  if (finding.place->allocation.is_shared()) return chapter::shared;
  const bool is_symbol_copy =
      finding.cause == Cause::copy_too_long && finding.place->allocation.space == Space::variable;
  return is_symbol_copy ? chapter::objects : chapter::offsets;
}

// The compiler's check does not say where an array is, so the line must: a member's has . or ->.
bool is_threads_own_array(const Actor& actor) {
  if (!actor.thread) return false;
  const std::string line = line_of(actor).quoted();
  for (std::size_t at = 0; (at = line.find('[', at + 1)) != std::string::npos;) {
    while (std::isalnum(static_cast<unsigned char>(line[at - 1])) || line[at - 1] == '_') --at;
    if (line[at - 1] == '.' || line.compare(at - 2, 2, "->") == 0) return false;
    at = line.find('[', at);
  }
  return true;
}

Lesson lesson_for(const Finding& finding) {
  const Actor& actor = finding.actor;
  const std::string subject = who(actor) + " ";
  const std::string access = subject + verb(actor) + " " + in_bytes(finding.bytes) + " ";
  const std::string at = finding.place ? "at " + byte_of(*finding.place) : "";
  const std::string out_of_bounds = access + "out of bounds, " + at;
  const std::string host_memory = access + "of host memory, which a kernel cannot reach";
  const char* name = finding.place ? finding.place->allocation.shape.name : nullptr;
  const std::string variable = name ? name : "a variable";
  const bool in_shared_memory = finding.place && finding.place->allocation.is_shared();
  const std::string check_index = "Check the index against the array's length.";
  const std::string number = std::to_string(finding.number);

  switch (finding.cause) {
    case Cause::local_array_overruns:
      return {subject + "goes out of bounds of a local array", check_index, chapter::shared};
    case Cause::subscript_overruns:
      return {subject + "uses index " + std::to_string(static_cast<long>(finding.number)) +
                  " of an array of type " + finding.text + ", which is out of bounds",
              check_index, is_threads_own_array(actor) ? chapter::shared : chapter::offsets};
    case Cause::past_the_end:
      return {out_of_bounds,
              "A grid usually has more threads than there are elements. Guard the access, as with "
              "if (i < n).",
              chapter::errors};
    case Cause::sized_in_elements:
      return {out_of_bounds,
              "The allocation has one byte for each thread. Its size is in bytes, so multiply the "
              "count by sizeof.",
              chapter::offsets};
    case Cause::out_of_bounds:
      return {out_of_bounds, check_index, chapter_for_memory(finding)};
    case Cause::dynamic_shared_too_small:
      return {
          out_of_bounds,
          "An extern __shared__ array gets its size from the launch's third argument, in bytes: "
          "<<<blocks, threads, count * sizeof(T)>>>.",
          chapter::shared};
    case Cause::wild_pointer:
      return {access + "out of bounds, outside any allocation",
              "Look for an index that is far too large or has overflowed, or a pointer that was "
              "never set.",
              chapter::offsets};
    case Cause::use_after_free:
      if (in_shared_memory) {
        return {access + at + ", after its kernel has ended",
                "Shared memory lasts only as long as its block. Keep the data in device memory.",
                chapter::shared};
      }
      return {access + at + ", after it was freed",
              "The memory's owner must outlive every use, and a resize frees the old memory.",
              chapter::ownership};
    case Cause::null_pointer:
      return {access + "through a null pointer", "Check that its allocation succeeded.",
              chapter::errors};
    case Cause::heap_ran_dry:
      return {access + "through a null pointer",
              "A malloc or new in a kernel has returned null: the device heap is 8 MB by default. "
              "Allocate before the launch.",
              chapter::output};
    case Cause::host_pointer_argument:
      return {host_memory, "Copy the data to memory from cudaMalloc, and pass that pointer.",
              chapter::errors};
    case Cause::host_pointer_in_data:
      return {
          host_memory,
          "Copying a struct or an array to the device does not copy what its pointers point at. "
          "Flatten the data.",
          chapter::nested};
    case Cause::host_pointer_in_managed:
      return {host_memory,
              "An object in managed memory can still point at ordinary host memory, as a "
              "std::vector in it does. What it points at must be managed too.",
              chapter::managed};
    case Cause::host_object:
      return {host_memory,
              "A reference, or a captured `this`, is the address of an object on the host. Pass a "
              "device pointer or a span, by value.",
              chapter::vectors};
    case Cause::host_address_of_variable:
      return {access + "through the host's address of " + variable,
              "In host code, the name of a __device__ variable is the host's own copy. Get the "
              "device's address from cudaGetSymbolAddress, or name the variable in the kernel.",
              chapter::objects};
    case Cause::host_uses_variable:
      return {subject + verb(actor) + " " + variable +
                  ", which is a __device__ or __constant__ variable",
              "That is the host's own copy, which no kernel sees. Use cudaMemcpyToSymbol or "
              "cudaMemcpyFromSymbol.",
              chapter::objects};
    case Cause::host_vtable:
      return {subject + "makes a virtual call on an object that was built on the host",
              "Its hidden vtable pointer is the host's, and copying the object does not change "
              "that. Build it in a kernel, or use a tag in place of virtual functions.",
              chapter::objects};
    case Cause::host_function_pointer:
      return {"the kernel is given the host's address of " + finding.text,
              "A kernel cannot call through that. Pass a functor or a __device__ lambda.",
              chapter::objects};
    case Cause::thrust_on_host_memory:
      return {"thrust::" + finding.text +
                  " is told to run on the device, and is given host memory, which a kernel cannot "
                  "reach",
              "Copy the data to a device_vector, or pass thrust::host.", chapter::errors};
    case Cause::other_threads_local:
      return {access + "of another thread's local variable",
              "On a GPU that address means each thread's own. Use shared or device memory.",
              chapter::ownership};
    case Cause::host_uses_device_memory:
      return {access + at,
              is_inside_thrust(actor.at)
                  ? "Thrust takes a raw pointer for the host's. Pass thrust::device as the first "
                    "argument, or use a device_ptr."
                  : "The host cannot reach device memory; copy it to the host first.",
              chapter::errors};
    case Cause::misaligned:
      return {subject + "uses a misaligned address, " + in_bytes(finding.bytes) +
                  " past the multiple of " + number + " that its type needs",
              in_shared_memory
                  ? "Of arrays that share one block, put the one with the widest type first."
                  : "",
              chapter_for_memory(finding)};
    case Cause::unwritten:
      return {access + "that nothing wrote, " + at,
              in_shared_memory
                  ? "Shared memory starts with leftovers. Make sure that some thread "
                    "fills each element that is read, a tile's edges too."
                  : "New device memory is not zeroed, and copies and sets count in bytes.",
              chapter_for_memory(finding)};
    case Cause::unwritten_padding:
      return {access + "that nothing wrote, " + at,
              "That is the padding after a row. Each row starts `pitch` bytes after the last.",
              chapter::pitch};

    case Cause::barrier_skipped:
      return {subject + "waits at a barrier that some threads of its block never reach",
              "Move the __syncthreads() out of the condition.", chapter::shared};
    case Cause::barriers_differ:
      return {
          subject +
              "waits at a barrier that some threads never reach: they wait at the one on line " +
              number,
          "Every thread of a block must reach the same __syncthreads().", chapter::shared};
    case Cause::deadlock:
      return {
          subject + "hangs: threads wait at a barrier or a warp collective that others never reach",
          "Every lane in a collective's mask must reach it, with the same mask.", chapter::sums};
    case Cause::not_in_mask:
      return {subject + "is not in the mask of its own warp collective", "", chapter::sums};
    case Cause::absent_lane:
      return {subject + "gets a value that came from a lane that takes no part in the shuffle",
              "Such a value is undefined. Launch whole warps and let every lane take part, with a "
              "neutral value if it has no data.",
              chapter::sums};

    case Cause::empty_launch:
      return {"the launch has no blocks, or no threads", "", chapter::errors};
    case Cause::block_too_large:
      return {"the launch has too many threads in a block (1024 at most, 64 in z)", "",
              chapter::errors};
    case Cause::grid_too_large:
      return {"the launch has too many blocks (2^31 - 1 in x, 65535 in y and z)", "",
              chapter::errors};
    case Cause::too_much_shared_memory:
      return {"the launch asks for more shared memory than the kernel may have",
              "That is 48 KiB, unless cudaFuncSetAttribute has raised it.", chapter::shared};
    case Cause::static_and_dynamic_shared:
      return {subject + "needs " + in_bytes(finding.bytes) +
                  " of static shared memory, and the launch asks for " + number +
                  " more: together that is more than a block may have",
              "A GPU refuses this launch. The limit is 48 KiB, unless cudaFuncSetAttribute has "
              "raised it.",
              chapter::shared};
    case Cause::over_launch_bounds:
      return {"the launch has more threads in a block than the " + number +
                  " of the kernel's __launch_bounds__",
              "", chapter::errors};
    case Cause::grid_not_resident:
      return {"the blocks of a cooperative launch must all run at once, and these do not fit",
              "cudaOccupancyMaxActiveBlocksPerMultiprocessor gives a size that does.",
              chapter::sums};
    case Cause::grid_sync_not_cooperative:
      return {subject + "waits for the whole grid, but the launch was not cooperative",
              "Launch it with cudaLaunchCooperativeKernel.", chapter::sums};
    case Cause::unknown_kernel:
      return {"given an address that the CPU backend does not know as a kernel's",
              "Pass the kernel itself, or cast its name to void*.", chapter::errors};
    case Cause::launch_unchecked:
      return {"this kernel was never launched, and the program did not ask",
              "Call cudaGetLastError() after a launch.", chapter::errors};
    case Cause::called_not_launched:
      return {"a kernel is called without <<<...>>>, which nvcc refuses", "", chapter::errors};
    case Cause::assertion:
      return {subject + "fails the assertion `" + finding.text + "`", "", chapter::errors};
    case Cause::trap:
      return {subject + "calls __trap()", "", chapter::errors};
    case Cause::recursion_too_deep:
      return {subject + "recurses too deep for its stack of " + in_bytes(finding.bytes),
              "Use a loop, or raise cudaLimitStackSize with cudaDeviceSetLimit.", chapter::offsets};
    case Cause::unsequenced:
      return {subject + "changes " + finding.text +
                  " on one side of an operator, and uses it on the other",
              "C++ gives the two sides no order, so the behaviour is undefined. Change it in a "
              "statement of its own.",
              chapter::order};
    case Cause::printf_never_shown:
      return {subject + "prints, but the program ends without waiting for it",
              "A kernel's output is shown when the host waits, so on a GPU this is usually lost. "
              "Call cudaDeviceSynchronize() after the launch.",
              chapter::managed};
    case Cause::printf_format:
      return {subject + "prints with " + finding.text + ", which a kernel's printf does not have",
              "A GPU prints something else for it and for what follows. The sizes that it knows "
              "are h, l and ll, and a precision must be a number.",
              chapter::errors};

    case Cause::bad_address:
      return {
          subject + "crashes on a bad address" + (finding.number < 4096 ? ": a null pointer" : ""),
          actor.work && !actor.thread ? "Check the host's buffer, and that the size is in bytes."
                                      : "Check the pointer and the index.",
          chapter::offsets};
    case Cause::stack_overflow:
      return {subject + "overflows its stack",
              "Look for a recursion that does not end, or a large local array, which belongs in "
              "allocated memory.",
              chapter::offsets};
    case Cause::stack_smashed:
      return {subject + "has written past the end of a local array of the function that ends here",
              "", actor.thread ? chapter::shared : chapter::offsets};
    case Cause::division_by_zero:
      return {subject + "divides an integer by zero",
              actor.thread ? "A GPU does not stop for that, and gives a meaningless result." : "",
              chapter::errors};
    case Cause::illegal_instruction:
      return {subject + "runs off the end of a function, or calls through a bad pointer", "",
              chapter::errors};
    case Cause::aborted:
      return {
          subject +
              "aborts: by a failed assert, an exception that nothing catches, or a damaged heap",
          "", chapter::errors};

    case Cause::error_unchecked:
      return {finding.text + " fails with " + cudaGetErrorName(cudaError_t(finding.number)) +
                  ", and the program never looks",
              "Check what every CUDA call returns.", chapter::errors};
    case Cause::event_not_reached:
      return {
          "asks for the time of an event that the host has not waited for, and ignores the "
          "cudaErrorNotReady",
          "Call cudaEventSynchronize on the later event first.", chapter::measuring};
    case Cause::wrong_direction:
      return {std::string("the copy is labelled with the wrong direction: its pointers make it ") +
                  (finding.number == cudaMemcpyHostToDevice ? "cudaMemcpyHostToDevice"
                                                            : "cudaMemcpyDeviceToHost"),
              "The destination comes first, then the source.", chapter::errors};
    case Cause::variable_as_pointer:
      return {"given the host's address of " + variable +
                  ", which is a __device__ or __constant__ variable",
              "Use cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress.",
              chapter::objects};
    case Cause::not_a_symbol:
      return {
          "given something that is not a __device__ or __constant__ variable",
          "Pass the variable itself: not its address, a cast, an element or its name in quotes.",
          chapter::objects};
    case Cause::copy_of_device_heap:
      return {"cannot copy memory that came from malloc or new in a kernel",
              "Allocate it with cudaMalloc, or copy it in a kernel.", chapter::output};
    case Cause::row_exceeds_pitch:
      return {"a row of " + in_bytes(finding.bytes) + " does not fit a pitch of " +
                  in_bytes(finding.number),
              "", chapter::pitch};
    case Cause::not_device_memory:
      return {"given a null or host pointer in place of a device pointer", "", chapter::errors};
    case Cause::not_managed_memory:
      return {"given bytes that are not all from one cudaMallocManaged", "", chapter::managed};
    case Cause::already_freed:
      return {"given memory that was freed", "", chapter::ownership};
    case Cause::copy_too_long:
      return {"no room for " + in_bytes(finding.bytes) + " " + at, "", chapter_for_memory(finding)};
    case Cause::copy_overruns_host_buffer:
      return {
          "copies " + in_bytes(finding.bytes) + ", but the host's buffer has room for " + number,
          "CUDA does not know a host buffer's size, and copies past its end. A std::vector needs "
          "its size set first.",
          chapter::offsets};
    case Cause::foreign_free:
      return {"frees a pointer that the matching call did not allocate", "", chapter::ownership};
    case Cause::freed_as_hosts:
      return {"gives free or delete a pointer " + at,
              "That damages the host's heap, or crashes. Memory from cudaMalloc or "
              "cudaMallocManaged goes to cudaFree, and pinned memory to cudaFreeHost.",
              chapter::ownership};
    case Cause::deleted_as_other_type:
      return {subject + "deletes an object of " + in_bytes(finding.bytes) + " " + at,
              "It was made as another type, so the behaviour is undefined. To delete through a "
              "base class, give that a virtual destructor.",
              chapter::objects};
    case Cause::freed_twice:
      return {"frees memory that was already freed", "", chapter::ownership};
    case Cause::interior_free:
      return {"frees a pointer " + at + "; only its start can be freed", "", chapter::offsets};

    case Cause::wide_shift:
      return {subject + "shifts by the width of the type or more",
              "C++ leaves that undefined. A GPU shifts every bit out, and this machine does not, "
              "so the result here may differ.",
              nullptr};
    case Cause::conversion_overflows:
      return {subject + "converts a value that does not fit to an integer",
              "C++ leaves that undefined. A GPU gives the nearest integer that fits, or 0 for a "
              "NaN, so the result here may differ.",
              nullptr};
    case Cause::leak:
      return {number + " allocations that this line made between launches, " +
                  in_bytes(finding.bytes) + " in all, were never freed",
              "A longer run would fill the device. Free each after its last use, or allocate once.",
              chapter::ownership};
    case Cause::results_overwritten:
      return {
          "this upload overwrites memory that the last kernel was given, and nothing is downloaded "
          "after that kernel",
          "If it should fetch the results, swap the pointers, and use cudaMemcpyDeviceToHost.",
          chapter::errors};
    case Cause::grid_swapped:
      return {subject + "uses no memory in " + number + " of its " + std::to_string(finding.bytes) +
                  " blocks, and the grid's x and y look swapped",
              "Part of the data may have no thread. Size the grid's x for what the kernel takes "
              "from blockIdx.x, usually the columns.",
              chapter::measuring};
    case Cause::timer_without_wait:
      return {"the clock is read with no wait for kernel " + finding.text +
                  ", so it times only the launch",
              "Call cudaDeviceSynchronize() first, or time the kernel with events.",
              chapter::measuring};
    case Cause::long_launch:
      return {subject + "has run for " + finding.text + " s, and " + with_commas(finding.number) +
                  " of its " + with_commas(finding.bytes) + " blocks have finished",
              "Checking every access is thousands of times slower than a GPU. A smaller size shows "
              "the same faults sooner. Blocks that wait for each other may never finish, as a GPU "
              "runs only so many at once.",
              nullptr};
    case Cause::nested_launch:
      return {"a launch from a kernel needs a GPU", "", nullptr};
    default:
      return {};  // a race
  }
}

}  // namespace

Wording wording_for_fault(const Finding& finding) {
  auto [what, advice, chapter] = lesson_for(finding);
  std::vector<Remark> remarks{{line_of(finding.actor), std::move(what)}};
  if (!finding.related.empty())
    remarks.push_back({line_of(finding.related), "it is launched here"});
  return {std::move(remarks), std::move(advice), chapter};
}

}  // namespace cpu
