// cudaMemcpy and cudaMemset in all their forms. Each is a case of the two-dimensional one.
#include <algorithm>
#include <cstring>
#include <memory>

#include "engine/events.hpp"
#include "engine/host_addresses.hpp"
#include "engine/memory.hpp"
#include "engine/random.hpp"
#include "runtime/call.hpp"
#include "runtime/host_buffers.hpp"

using namespace cpu;

namespace {

struct Rows {
  char* first;
  size_t pitch, width, height;

  Rows(const void* start, size_t pitch, size_t width, size_t height)
      : first(static_cast<char*>(const_cast<void*>(start))),
        pitch(pitch),
        width(width),
        height(height) {}
  char* row(size_t y) const { return first + y * pitch; }
  size_t extent() const { return (height - 1) * pitch + width; }
  bool pageable() const { return !in_arena(first) && !holding(first, 1); }
  bool on_device() const {
    const Allocation* allocation = holding(first, 1);
    return allocation && !allocation->host_may_use();
  }
  bool is_in(Space space) const {
    const Allocation* allocation = holding(first, 1);
    return allocation && allocation->space == space;
  }
  bool on_host() const { return pageable() || is_in(Space::pinned); }
};

// A single row needs no pitch, but a copy is refused one that is too small.
cudaError_t validate_pitch(const Rows& rows) {
  if (rows.width <= rows.pitch || (rows.height == 1 && rows.pitch == 0)) return cudaSuccess;
  Finding why = here(Cause::row_exceeds_pitch, nullptr, rows.width);
  why.number = rows.pitch;
  return refuse(rows.height == 1 ? cudaErrorInvalidValue : cudaErrorInvalidPitchValue,
                std::move(why));
}

cudaError_t validate(const Rows& rows, bool must_be_device) {
  const Allocation* found = nearest(rows.first);
  if (found && found->space == Space::variable && !found->address_asked && !found->in_symbol_copy) {
    Finding why = here(Cause::variable_as_pointer, rows.first);
    if (must_be_device) return refuse(cudaErrorInvalidValue, std::move(why));
    fault(std::move(why));  // A GPU copies the host's own variable of that name.
  }
  const bool is_host_memory = rows.first && rows.pageable();
  if (holding(rows.first, rows.extent()) || (is_host_memory && !must_be_device)) return cudaSuccess;
  Cause cause = Cause::not_device_memory;
  if (found) cause = found->live ? Cause::copy_too_long : Cause::already_freed;
  return refuse(cudaErrorInvalidValue, here(cause, rows.first, rows.extent()));
}

// The runtime works out the direction from the pointers, and minds only a host pointer where the
// kind says device.
cudaError_t validate(const Rows& to, const Rows& from, cudaMemcpyKind kind) {
  if (static_cast<unsigned>(kind) > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
  if (const cudaError_t status = validate_pitch(to)) return status;
  if (const cudaError_t status = validate_pitch(from)) return status;
  const bool to_device = kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyHostToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDeviceToHost;
  const bool is_download = to.first && to.pageable() && from.on_device();
  const bool is_upload = from.first && from.pageable() && to.on_device();
  if ((is_download && to_device) || (is_upload && from_device)) {
    Finding why = here(Cause::wrong_direction);
    why.number = is_upload ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
    return refuse(cudaErrorInvalidValue, std::move(why));
  }
  if (to.is_in(Space::heap) || from.is_in(Space::heap)) {
    return refuse(cudaErrorInvalidValue, here(Cause::copy_of_device_heap));
  }
  if (const cudaError_t status = validate(to, to_device)) return status;
  return validate(from, from_device);
}

bool overlap(const Rows& a, const Rows& b) {
  for (size_t i = 0, j = 0; i < a.height && j < b.height;) {
    if (a.row(i) + a.width <= b.row(j)) {
      ++i;
    } else if (b.row(j) + b.width <= a.row(i)) {
      ++j;
    } else {
      return true;
    }
  }
  return false;
}

// As on a GPU, the pieces move in no fixed order.
void copy_in_pieces(const Rows& to, const Rows& from) {
  for (size_t y = 0; y < to.height; ++y) {
    announce(&Listener::work_transfers, Transfer{to.row(y), from.row(y), to.width});
  }
  constexpr size_t piece_bytes = 16 << 10;
  const size_t pieces_in_row = (to.width + piece_bytes - 1) / piece_bytes;
  Shuffle order(pieces_in_row * to.height);
  for (size_t moved = 0; moved < pieces_in_row * to.height; ++moved) {
    const size_t piece = order.next();
    const size_t y = piece / pieces_in_row, x = piece % pieces_in_row * piece_bytes;
    std::memmove(to.row(y) + x, from.row(y) + x, std::min(piece_bytes, to.width - x));
  }
  if (to.on_host() && !from.on_host()) note_download({to.first, to.width});
}

// See "API synchronization behavior" in the runtime's reference.
bool host_waits(const Rows& to, const Rows& from, bool async) {
  if (to.pageable() || (to.on_host() && from.on_host())) return true;
  return !async && !(to.on_device() && (from.on_device() || from.pageable()));
}

// Pageable memory is read before the call returns, and may reach the device later.
cudaError_t queue_upload(const Rows& to, Rows from, cudaStream_t stream, bool async) {
  if (!async) cudaStreamSynchronize(stream);
  note_upload({from.first, from.width});
  const std::shared_ptr<char[]> staged(new char[from.extent()]);
  commit_pages(staged.get(), from.extent());
  std::memcpy(staged.get(), from.first, from.extent());
  from.first = staged.get();
  return queue(stream, async ? Task::Kind::copy : Task::Kind::upload,
               [to, from, staged] { copy_in_pieces(to, from); });
}

// What does not fit is not copied, or the damage could end the program before it is explained.
void keep_within_host_buffer(Rows& to, Rows& from) {
  const size_t room = check_host_buffer(to.first, to.extent());
  if (room == to.extent()) return;
  to.width = from.width = std::min(to.width, room);
  to.height = from.height = (room - to.width) / std::max<size_t>(to.pitch, 1) + 1;
}

cudaError_t copy(Rows to, Rows from, cudaMemcpyKind kind, cudaStream_t stream, bool async) {
  return api([&] {
    if (to.width == 0 || to.height == 0) return cudaSuccess;
    if (const cudaError_t status = validate(to, from, kind)) return status;
    if (from.pageable()) check_host_buffer(from.first, from.extent());
    if (to.pageable()) keep_within_host_buffer(to, from);
    const bool may_overlap = to.first != from.first && to.pageable() == from.pageable();
    if (may_overlap && overlap(to, from)) fault(here(Cause::copy_overlaps));

    const bool waits = host_waits(to, from, async);
    if (from.pageable() && !waits) return queue_upload(to, from, stream, async);
    const cudaError_t status = queue(stream, Task::Kind::copy, [=] { copy_in_pieces(to, from); });
    if (status == cudaSuccess && waits) wait_for(stream_of(stream)->end());
    return status;
  });
}

cudaError_t set(const Rows& to, int byte, cudaStream_t stream, bool async) {
  return api([&] {
    if (to.width == 0 || to.height == 0) return cudaSuccess;
    if (to.height > 1 && validate_pitch(to) != cudaSuccess) return cudaErrorInvalidValue;
    if (const cudaError_t status = validate(to, true)) return status;
    const cudaError_t status = queue(stream, Task::Kind::set, [to, byte] {
      for (size_t y = 0; y < to.height; ++y) {
        announce(&Listener::work_transfers, Transfer{to.row(y), nullptr, to.width});
        std::memset(to.row(y), byte, to.width);
      }
    });
    const bool waits = !async && !to.on_device();
    if (status == cudaSuccess && waits) wait_for(stream_of(stream)->end());
    return status;
  });
}

}  // namespace

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  return copy({to, to_pitch, width, height}, {from, from_pitch, width, height}, kind, nullptr,
              false);
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream) {
  return copy({to, to_pitch, width, height}, {from, from_pitch, width, height}, kind, stream, true);
}

cudaError_t cudaMemset(void* to, int byte, size_t bytes) {
  return cudaMemset2D(to, bytes, byte, bytes, 1);
}
cudaError_t cudaMemsetAsync(void* to, int byte, size_t bytes, cudaStream_t stream) {
  return cudaMemset2DAsync(to, bytes, byte, bytes, 1, stream);
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
  return set({to, pitch, width, height}, byte, nullptr, false);
}
cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream) {
  return set({to, pitch, width, height}, byte, stream, true);
}
