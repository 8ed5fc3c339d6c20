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

#include <pitfalls/ragged_reduce.cuh>
#include <pitfalls/ragged_view.cuh>
#include <pitfalls/view.cuh>

#include <algorithm>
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

  /// Allocates, copies `rows` to the device, and waits for the copy.
  /// @throws std::length_error if `Offset` cannot count the values.
  explicit ragged(const host_rows& rows) : host_offsets_{0} {
    for (const std::vector<T>& row : rows) {
      if (row.size() > std::size_t(std::numeric_limits<Offset>::max() - host_offsets_.back())) {
        throw std::length_error("ragged: too many values for the offset type");
      }
      host_offsets_.push_back(host_offsets_.back() + static_cast<Offset>(row.size()));
    }
    offsets_ = host_offsets_;
    values_.resize(host_offsets_.back());
    std::vector<T> staging(values_.size());
    upload(rows, staging);
    check(cudaStreamSynchronize(nullptr));
  }

  /// The same, for rows written out in braces.
  ragged(std::initializer_list<std::vector<T>> rows) : ragged(host_rows(rows)) {}

  /// Allocates, and copies rows that are already flat.
  /// @throws std::invalid_argument as checked_view() does.
  ragged(const std::vector<T>& values, std::vector<Offset> offsets)
      : host_offsets_(std::move(offsets)), offsets_(host_offsets_), values_(values) {
    checked_view(pitfalls::view(values_), pitfalls::view(offsets_));
  }

  /// The number of rows.
  std::size_t size() const { return host_offsets_.size() - 1; }
  /// The number of values in all rows.
  std::size_t value_count() const { return values_.size(); }

  /// For kernels. Valid while this object lives.
  ragged_view<T, Offset> view() & {
    return {trusted_offsets, pitfalls::view(values_), pitfalls::view(offsets_)};
  }
  /// For kernels that only read.
  ragged_view<const T, Offset> view() const& {
    return {trusted_offsets, pitfalls::view(values_), pitfalls::view(offsets_)};
  }
  /// A view of a temporary would dangle.
  void view() && = delete;

  /// Queues new values for rows of the same lengths. From 4 MiB on, up to 8 threads gather them.
  ///
  /// `staging` is host memory for value_count() values, and is in use until `stream` has finished.
  /// It allocates no CUDA memory, and does not wait for the device if `staging` is pinned.
  /// @throws std::invalid_argument, having changed nothing, if the lengths differ or `staging` is
  /// too small.
  void upload(const host_rows& rows, cuda::std::span<T> staging, cudaStream_t stream = nullptr) {
    const char* name = "ragged::upload";
    detail::require(staging.size() >= value_count(), name, "the staging buffer is too small");
    bool same = rows.size() == size();
    for (std::size_t r = 0; same && r < size(); ++r)
      same = rows[r].size() == start(r + 1) - start(r);
    detail::require(same, name, "the rows' lengths have changed");

    std::vector<std::future<void>> gathers;
    const std::vector<std::size_t> cuts = cut_into_pieces();
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      gathers.push_back(for_rows(cuts, i, [&](std::size_t r) {
        std::copy(rows[r].begin(), rows[r].end(), staging.data() + start(r));
      }));
    }
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      gathers[i - 1].get();
      queue_copy(values_.data().get(), staging.data(), cuts[i - 1], cuts[i], stream);
    }
  }

  /// Copies the rows into `rows`, resizing them if need be. **Waits for `stream`.**
  /// @throws std::invalid_argument if `staging` has no room for value_count() values.
  void download(host_rows& rows, cuda::std::span<T> staging, cudaStream_t stream = nullptr) const {
    detail::require(staging.size() >= value_count(), "ragged::download",
                    "the staging buffer is too small");
    rows.resize(size());
    std::vector<std::future<void>> scatters;
    const std::vector<std::size_t> cuts = cut_into_pieces();
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      queue_copy(staging.data(), values_.data().get(), cuts[i - 1], cuts[i], stream);
      check(cudaStreamSynchronize(stream));
      scatters.push_back(for_rows(cuts, i, [&](std::size_t r) {
        rows[r].assign(staging.data() + start(r), staging.data() + start(r + 1));
      }));
    }
    for (std::future<void>& scatter : scatters) scatter.get();
  }

  /// A copy of the rows on the host. Waits for the default stream.
  host_rows to_host() const {
    host_rows rows;
    std::vector<T> staging(value_count());
    download(rows, staging);
    return rows;
  }

 private:
  std::size_t start(std::size_t row) const { return host_offsets_[row]; }

  // The rows at which to cut the values into up to 8 equal pieces, of at least 2 MiB each.
  std::vector<std::size_t> cut_into_pieces() const {
    const std::size_t pieces = std::clamp<std::size_t>(value_count() * sizeof(T) >> 21, 1, 8);
    std::vector<std::size_t> cuts;
    for (std::size_t i = 0; i < pieces; ++i) {
      const auto value = static_cast<Offset>(value_count() / pieces * i);
      cuts.push_back(std::lower_bound(host_offsets_.begin(), host_offsets_.end(), value) -
                     host_offsets_.begin());
    }
    cuts.push_back(size());
    return cuts;
  }

  // Visiting the host's rows takes longer than the link does, so each piece gets a thread.
  template <class Visit>
  static std::future<void> for_rows(const std::vector<std::size_t>& cuts, std::size_t i,
                                    Visit visit) {
    return std::async(cuts.size() > 2 ? std::launch::async : std::launch::deferred,
                      [visit, first = cuts[i - 1], last = cuts[i]] {
                        for (std::size_t r = first; r < last; ++r) visit(r);
                      });
  }

  void queue_copy(T* to, const T* from, std::size_t first_row, std::size_t last_row,
                  cudaStream_t stream) const {
    const std::size_t first = start(first_row), bytes = (start(last_row) - first) * sizeof(T);
    check(cudaMemcpyAsync(to + first, from + first, bytes, cudaMemcpyDefault, stream));
  }

  std::vector<Offset> host_offsets_;
  thrust::device_vector<Offset> offsets_;
  thrust::device_vector<T> values_;
};

/// reduce_rows() for an owner of rows. **Waits for the default stream.**
template <class T, class Offset, class Op, detail::DeviceArray Results>
void reduce_rows(const ragged<T, Offset>& rows, std::type_identity_t<T> identity, Op op,
                 Results&& results) {
  reduce_rows(rows.view(), identity, op, results);
}

}  // namespace pitfalls
