// Copies between many short host arrays and one long device array, as a file is written and read:
// through a small buffer.
//
// A flat copy of everything would be fresh memory, which costs a page fault for every 4 KiB, and
// leaves the cache before it is used. The small buffer is used again and again.
#pragma once

#include <pitfalls/check.cuh>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace pitfalls::detail {

inline constexpr std::size_t copy_buffer_bytes = 1 << 20;

// Fills `bytes` of device memory from `to` on, in the default stream.
class DeviceWriter {
 public:
  DeviceWriter(std::byte* to, std::size_t bytes)
      : to_(to),
        capacity_(std::min(bytes, copy_buffer_bytes)),
        buffer_(std::make_unique_for_overwrite<std::byte[]>(capacity_)) {}

  template <class T>
  void write(const T* values, std::size_t count) {
    std::span<const std::byte> rest = std::as_bytes(std::span(values, count));
    while (!rest.empty()) {
      if (used_ == capacity_) send();
      const std::size_t part = std::min(rest.size(), capacity_ - used_);
      std::copy_n(rest.data(), part, buffer_.get() + used_);
      used_ += part;
      rest = rest.subspan(part);
    }
  }

  // Waits until all that was written has arrived.
  void finish() {
    send();
    check(cudaStreamSynchronize(nullptr));
  }

 private:
  // The buffer is pageable, so cudaMemcpy has read it by the time that it returns.
  void send() {
    check(cudaMemcpy(to_, buffer_.get(), used_, cudaMemcpyHostToDevice));
    to_ += used_;
    used_ = 0;
  }

  std::byte* to_;
  std::size_t capacity_, used_ = 0;
  std::unique_ptr<std::byte[]> buffer_;
};

// Hands out the `count` values in device memory from `from` on, in the default stream.
template <class T>
class DeviceReader {
 public:
  DeviceReader(const T* from, std::size_t count, std::size_t buffer_bytes)
      : unfetched_(from, count),
        capacity_(std::min(count, 1 + buffer_bytes / sizeof(T))),
        buffer_(std::make_unique_for_overwrite<T[]>(capacity_)) {}

  // Fills `values`, which is empty, with the next `count`.
  void read(std::vector<T>& values, std::size_t count) {
    if (count <= ready_.size()) {
      const std::span<const T> all = take(count);
      return values.assign(all.begin(), all.end());
    }
    values.reserve(count);
    while (values.size() < count) {
      if (ready_.empty()) fetch();
      const std::span<const T> part = take(std::min(count - values.size(), ready_.size()));
      values.insert(values.end(), part.begin(), part.end());
    }
  }

 private:
  std::span<const T> take(std::size_t count) {
    const std::span<const T> taken = ready_.first(count);
    ready_ = ready_.subspan(count);
    return taken;
  }

  void fetch() {
    const std::size_t count = std::min(capacity_, unfetched_.size());
    check(cudaMemcpy(buffer_.get(), unfetched_.data(), count * sizeof(T), cudaMemcpyDeviceToHost));
    unfetched_ = unfetched_.subspan(count);
    ready_ = {buffer_.get(), count};
  }

  std::span<const T> unfetched_, ready_;
  std::size_t capacity_;
  std::unique_ptr<T[]> buffer_;
};

}  // namespace pitfalls::detail
