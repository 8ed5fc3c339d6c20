// Device memory that is copied and moved as a value. Unlike a device_vector it launches no kernel,
// so it spends no time on filling, and cannot throw an error that an earlier call left behind.
#pragma once

#include <pitfalls/owners.cuh>

#include <cstddef>
#include <utility>

namespace pitfalls::detail {

class DeviceBytes {
 public:
  explicit DeviceBytes(std::size_t size) : memory_(make_device<std::byte>(size)), size_(size) {}

  DeviceBytes(const DeviceBytes& other) : DeviceBytes(other.size_) { copy_from(other); }
  DeviceBytes(DeviceBytes&& other) noexcept
      : memory_(std::move(other.memory_)), size_(std::exchange(other.size_, 0)) {}

  DeviceBytes& operator=(const DeviceBytes& other) {
    if (this == &other) return *this;
    if (size_ != other.size_) *this = DeviceBytes(other.size_);
    copy_from(other);
    return *this;
  }
  DeviceBytes& operator=(DeviceBytes&& other) noexcept {
    memory_ = std::move(other.memory_);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }

  std::byte* data() const { return memory_.get(); }
  std::size_t size() const { return size_; }

 private:
  void copy_from(const DeviceBytes& other) const {
    check(cudaMemcpyAsync(data(), other.data(), size_, cudaMemcpyDefault, nullptr));
    check(cudaStreamSynchronize(nullptr));
  }

  unique_device<std::byte> memory_;
  std::size_t size_;
};

}  // namespace pitfalls::detail
