/// @file
/// `std::vector<std::vector<T>>` to the device and back, as two flat arrays.
/// It brings in pitfalls/ragged_view.cuh and pitfalls/ragged_reduce.cuh.
///
/// @code
/// pitfalls::ragged<float> rows{{1, 2}, {}, {3, 4, 5}};
/// scale<<<blocks, threads>>>(rows.view());  // in the kernel, rows[r] is a span
/// std::vector<std::vector<float>> result = rows.to_host();
/// @endcode
#pragma once

#include <pitfalls/detail/buffered_copy.cuh>
#include <pitfalls/detail/device_bytes.cuh>
#include <pitfalls/detail/row_pieces.cuh>
#include <pitfalls/ragged_reduce.cuh>
#include <pitfalls/ragged_view.cuh>
#include <pitfalls/view.cuh>

#include <algorithm>
#include <array>
#include <future>
#include <limits>
#include <vector>

namespace pitfalls {

/// Owns rows of different lengths in device memory.
template <class T, class Offset = std::int64_t>
class ragged {
 public:
  /// Rows as the host holds them.
  using host_rows = std::vector<std::vector<T>>;

  /// Allocates, copies `rows` to the device, and waits for the copy. From about 8 MiB on, up to 4
  /// threads share the work.
  /// @throws std::length_error if `Offset` cannot count the values.
  explicit ragged(const host_rows& rows)
      : host_offsets_(offsets_of(rows)), memory_(byte_of(start(size()))) {
    detail::copy_in_parallel(pieces(constructing), [&](detail::RowPiece piece) {
      const std::size_t from = piece.first == 0 ? 0 : byte_of(start(piece.first));
      detail::DeviceWriter device(memory_.data() + from, byte_of(start(piece.last)) - from);
      if (piece.first == 0) write_offsets(device);
      for (std::size_t r = piece.first; r < piece.last; ++r)
        device.write(rows[r].data(), rows[r].size());
      device.finish();
    });
  }

  /// The same, for rows written out in braces.
  ragged(std::initializer_list<std::vector<T>> rows) : ragged(host_rows(rows)) {}

  /// Allocates, and copies rows that are already flat.
  /// @throws std::invalid_argument as checked_view() does.
  ragged(const std::vector<T>& values, std::vector<Offset> offsets)
      : host_offsets_(std::move(offsets)), memory_(byte_of(values.size())) {
    detail::DeviceWriter device(memory_.data(), byte_of(0));
    write_offsets(device);
    device.finish();
    check(cudaMemcpy(device_values().data(), values.data(), values.size() * sizeof(T),
                     cudaMemcpyHostToDevice));
    checked_view(device_values(), device_offsets());
  }

  /// The number of rows.
  std::size_t size() const { return host_offsets_.size() - 1; }
  /// The number of values in all rows.
  std::size_t value_count() const { return (memory_.size() - byte_of(0)) / sizeof(T); }

  /// For kernels. Valid while this object lives.
  ragged_view<T, Offset> view() & { return {trusted_offsets, device_values(), device_offsets()}; }
  /// For kernels that only read.
  ragged_view<const T, Offset> view() const& {
    return {trusted_offsets, device_values(), device_offsets()};
  }
  /// A view of a temporary would dangle.
  void view() && = delete;

  /// Queues new values for rows of the same lengths. From about 4 MiB on, up to 8 threads gather
  /// them.
  ///
  /// `staging` is host memory for value_count() values, and is in use until `stream` has finished.
  /// It allocates no CUDA memory, and does not wait for the device if `staging` is pinned.
  /// @throws std::invalid_argument, having changed nothing, if the lengths differ or `staging` is
  /// too small.
  void upload(const host_rows& rows, cuda::std::span<T> staging, cudaStream_t stream = nullptr) {
    const char* name = "ragged::upload";
    detail::require(staging.size() >= value_count(), name, "the staging buffer is too small");
    bool same = rows.size() == size();
    for (std::size_t r = 0; same && r < size(); ++r) same = rows[r].size() == length(r);
    detail::require(same, name, "the rows' lengths have changed");

    const std::vector<detail::RowPiece> all = pieces(staged);
    std::vector<std::future<void>> gathers;
    gathers.reserve(all.size());
    for (const detail::RowPiece piece : all) {
      gathers.push_back(for_rows(piece, [&](std::size_t r) {
        std::copy(rows[r].begin(), rows[r].end(), staging.data() + start(r));
      }));
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
      gathers[i].get();
      queue_copy(device_values().data(), staging.data(), all[i], stream);
    }
  }

  /// Copies the rows into `rows`, resizing them if need be. **Waits for `stream`.**
  /// @throws std::invalid_argument if `staging` has no room for value_count() values.
  void download(host_rows& rows, cuda::std::span<T> staging, cudaStream_t stream = nullptr) const {
    detail::require(staging.size() >= value_count(), "ragged::download",
                    "the staging buffer is too small");
    rows.resize(size());
    std::vector<std::future<void>> scatters;
    for (const detail::RowPiece piece : pieces(staged)) {
      queue_copy(staging.data(), device_values().data(), piece, stream);
      check(cudaStreamSynchronize(stream));
      scatters.push_back(for_rows(piece, [&](std::size_t r) {
        rows[r].assign(staging.data() + start(r), staging.data() + start(r + 1));
      }));
    }
    for (std::future<void>& scatter : scatters) scatter.get();
  }

  /// A copy of the rows on the host. Waits for the default stream. From about 8 MiB on, up to 8
  /// threads share the work.
  host_rows to_host() const {
    if (value_count() == 0) check(cudaStreamSynchronize(nullptr));  // otherwise the copies wait
    host_rows rows(size());
    detail::copy_in_parallel(pieces(returning), [&](detail::RowPiece piece) {
      // A thread on its own has nothing to do between copies, so it makes as few as it can.
      const std::size_t buffer_bytes =
          is_whole(piece) ? returning.from_bytes : detail::copy_buffer_bytes;
      detail::DeviceReader<T> device(device_values().data() + start(piece.first),
                                     start(piece.last) - start(piece.first), buffer_bytes);
      const bool in_new_thread = piece.first != 0;
      detail::HeapRoom room;
      for (std::size_t r = piece.first; r < piece.last; ++r) {
        if (in_new_thread) room.make(length(r) * sizeof(T));
        device.read(rows[r], length(r));
      }
    });
    return rows;
  }

 private:
  // Copies of pageable memory gain little from running at once, so there threads pay off later.
  static constexpr detail::Sharing staged{.most_threads = 8, .from_bytes = 4 << 20};
  static constexpr detail::Sharing constructing{.most_threads = 4, .from_bytes = 8 << 20};
  static constexpr detail::Sharing returning{.most_threads = 8, .from_bytes = 8 << 20};

  // One allocation holds the offsets and then the values, aligned as cudaMalloc would align them.
  static constexpr std::size_t alignment = 256;

  static std::vector<Offset> offsets_of(const host_rows& rows) {
    std::vector<Offset> offsets(rows.size() + 1);
    std::size_t total = 0;
    for (std::size_t r = 0; r < rows.size(); ++r) {
      total += rows[r].size();
      offsets[r + 1] = static_cast<Offset>(total);
    }
    if (std::cmp_greater(total, std::numeric_limits<Offset>::max()))
      throw std::length_error("ragged: too many values for the offset type");
    return offsets;
  }

  std::size_t start(std::size_t row) const { return host_offsets_[row]; }
  std::size_t length(std::size_t row) const { return start(row + 1) - start(row); }
  std::size_t offset_bytes() const { return host_offsets_.size() * sizeof(Offset); }
  std::size_t byte_of(std::size_t value) const {
    return (offset_bytes() + alignment - 1) / alignment * alignment + value * sizeof(T);
  }

  cuda::std::span<const Offset> device_offsets() const {
    return {reinterpret_cast<const Offset*>(memory_.data()), host_offsets_.size()};
  }
  cuda::std::span<T> device_values() const {
    return {reinterpret_cast<T*>(memory_.data() + byte_of(0)), value_count()};
  }

  void write_offsets(detail::DeviceWriter& device) const {
    const std::array<std::byte, alignment> padding{};
    device.write(host_offsets_.data(), host_offsets_.size());
    device.write(padding.data(), byte_of(0) - offset_bytes());
  }

  std::vector<detail::RowPiece> pieces(detail::Sharing sharing) const {
    return detail::cut_into_pieces<T>(host_offsets_, sharing);
  }
  bool is_whole(detail::RowPiece piece) const { return piece.last - piece.first == size(); }

  // Calls visit(r) for the piece's rows, in a thread of its own unless it is the only piece.
  template <class Visit>
  std::future<void> for_rows(detail::RowPiece piece, Visit visit) const {
    return std::async(is_whole(piece) ? std::launch::deferred : std::launch::async, [piece, visit] {
      for (std::size_t r = piece.first; r < piece.last; ++r) visit(r);
    });
  }

  void queue_copy(T* to, const T* from, detail::RowPiece piece, cudaStream_t stream) const {
    const std::size_t first = start(piece.first), bytes = (start(piece.last) - first) * sizeof(T);
    check(cudaMemcpyAsync(to + first, from + first, bytes, cudaMemcpyDefault, stream));
  }

  std::vector<Offset> host_offsets_;
  detail::DeviceBytes memory_;
};

/// reduce_rows() for an owner of rows. **Waits for the default stream.**
template <class T, class Offset, class Op, detail::DeviceArray Results>
void reduce_rows(const ragged<T, Offset>& rows, std::type_identity_t<T> identity, Op op,
                 Results&& results) {
  reduce_rows(rows.view(), identity, op, results);
}

}  // namespace pitfalls
