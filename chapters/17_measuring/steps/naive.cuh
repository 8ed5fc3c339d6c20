// Timers that measure something other than the kernel, and a grid that lies the wrong way.
#pragma once

#include "clock.cuh"

namespace naive {

using pitfalls::check;

inline Milliseconds first_call(Job& job, Clock& clock) {
  // [first-call]
  const auto start = clock.now();
  job.upload();
  job.launch();
  check(cudaDeviceSynchronize());
  return clock.now() - start;
  // [first-call]
}

inline Milliseconds first_launch(Job& job, Clock& clock) {
  // [first-launch]
  job.upload();
  const auto start = clock.now();
  job.launch();
  check(cudaDeviceSynchronize());
  return clock.now() - start;
  // [first-launch]
}

inline Milliseconds copy_timed(Job& job, Clock& clock) {
  job.upload();
  job.launch();
  check(cudaDeviceSynchronize());
  // [copy]
  const auto start = clock.now();
  job.launch();
  job.download();  // cudaMemcpy waits for the kernel
  return clock.now() - start;
  // [copy]
}

template <class Work>
float event_not_waited_for(Work work) {
  const pitfalls::unique_event start = pitfalls::make_event();
  const pitfalls::unique_event stop = pitfalls::make_event();
  work();
  float ms = 0;
  // [event]
  check(cudaEventRecord(start.get()));
  work();
  check(cudaEventRecord(stop.get()));
  check(cudaEventElapsedTime(&ms, start.get(), stop.get()));
  // [event]
  return ms;
}

inline void launch_swapped(const float* in, float* out, std::size_t rows, std::size_t columns) {
  // [swapped]
  const dim3 blocks(pitfalls::blocks_for(rows, 32), pitfalls::blocks_for(columns, 32));
  direct<<<blocks, dim3(32, 32)>>>(in, out, rows, columns);
  // [swapped]
  check(cudaGetLastError());
}

}  // namespace naive
