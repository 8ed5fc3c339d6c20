// Timers that measure the kernel, and only the kernel.
#pragma once

#include <algorithm>
#include <array>

#include "clock.cuh"

namespace corrected {

using pitfalls::check;

inline Milliseconds kernel_alone(Job& job, Clock& clock) {
  // [alone]
  job.upload();
  job.launch();                    // the warm-up
  check(cudaDeviceSynchronize());  // or the rest of the warm-up would be timed
  const auto start = clock.now();
  job.launch();
  check(cudaDeviceSynchronize());
  return clock.now() - start;
  // [alone]
}

// work() queues something on the default stream, and must be safe to repeat.
// [events]
template <class Work>
float median_ms(Work work) {
  const pitfalls::unique_event start = pitfalls::make_event();
  const pitfalls::unique_event stop = pitfalls::make_event();
  work();  // the warm-up
  std::array<float, 11> times{};
  for (float& ms : times) {
    check(cudaEventRecord(start.get()));
    work();
    check(cudaEventRecord(stop.get()));
    check(cudaEventSynchronize(stop.get()));
    check(cudaEventElapsedTime(&ms, start.get(), stop.get()));
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}
// [events]

struct Comparison {
  float copy_ms, kernel_ms;
};

inline Comparison beside_a_copy(Job& job, std::size_t bytes) {
  // [copy]
  const float copy_ms = median_ms(
      [&] { check(cudaMemcpyAsync(job.out(), job.in(), bytes, cudaMemcpyDeviceToDevice)); });
  const float kernel_ms = median_ms([&] { job.launch(); });
  // [copy]
  return {copy_ms, kernel_ms};
}

}  // namespace corrected
