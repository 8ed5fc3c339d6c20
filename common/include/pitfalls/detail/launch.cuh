// Launches a kernel, and reports that launch's failure alone.
//
// After <<<...>>>, cudaGetLastError() may give an old error that the caller has dealt with. A call
// that threw it would seem to have failed, with its work queued. cudaLaunchKernel has no such past.
#pragma once

#include <pitfalls/check.cuh>

#include <type_traits>

namespace pitfalls::detail {

template <class... Parameters>
void launch(void (*kernel)(Parameters...), unsigned blocks, unsigned threads, cudaStream_t stream,
            std::type_identity_t<Parameters>... arguments) {
  void* addresses[] = {&arguments...};
  check(cudaLaunchKernel(kernel, blocks, threads, addresses, 0, stream));
}

}  // namespace pitfalls::detail
