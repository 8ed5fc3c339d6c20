// Shares host rows out among threads. Visiting them takes longer than the link to the device does.
#pragma once

#include <pitfalls/check.cuh>

#include <algorithm>
#include <cstddef>
#include <future>
#include <new>
#include <vector>

namespace pitfalls::detail {

// Rows [first, last).
struct RowPiece {
  std::size_t first, last;
};

// How many threads a job can use, and the bytes of work from which more than one pays.
struct Sharing {
  std::size_t most_threads, from_bytes;
};

// One or more pieces of about equal work. Only the first starts at row 0.
template <class T, class Offset>
std::vector<RowPiece> cut_into_pieces(const std::vector<Offset>& offsets, Sharing sharing) {
  // Work is counted in bytes. Even an empty row costs about a cache line.
  constexpr std::size_t row_cost = 64, smallest_piece = 2 << 20;
  const auto work_before = [&](const Offset& offset) {
    return offset * sizeof(T) + (&offset - offsets.data()) * row_cost;
  };
  const std::size_t work = work_before(offsets.back()), rows = offsets.size() - 1;
  const std::size_t count =
      work < sharing.from_bytes ? 1 : std::min(work / smallest_piece, sharing.most_threads);

  std::vector<RowPiece> pieces{{0, rows}};
  for (std::size_t i = 1; i < count; ++i) {
    const auto is_before = [&](const Offset& at) { return work_before(at) < work / count * i; };
    const std::size_t cut =
        std::partition_point(offsets.begin(), offsets.end(), is_before) - offsets.begin();
    if (cut == pieces.back().first || cut == rows) continue;  // a row longer than a piece
    pieces.back().last = cut;
    pieces.push_back({cut, rows});
  }
  return pieces;
}

// Calls work(piece) for all the pieces at once, and waits. `work` may copy in the default stream.
template <class Work>
void copy_in_parallel(const std::vector<RowPiece>& pieces, Work work) {
  if (pieces.size() == 1) return work(pieces[0]);

  // A new thread starts on device 0, and may have a default stream of its own.
  int device = 0;
  check(cudaGetDevice(&device));
  check(cudaStreamSynchronize(nullptr));
  std::vector<std::future<void>> others;
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    others.push_back(std::async(std::launch::async, [&, i] {
      check(cudaSetDevice(device));
      work(pieces[i]);
    }));
  }
  work(pieces[0]);
  for (std::future<void>& other : others) other.get();
}

// glibc grows a new thread's heap a page at a time, by a system call that holds up the other
// threads. Taking a larger block now and then, and giving it straight back, grows it in fewer
// steps.
class HeapRoom {
 public:
  // Call it before allocating `bytes`.
  void make(std::size_t bytes) {
    constexpr std::size_t step = 60'000, header = 16;
    if (left_ < bytes + header) {
      ::operator delete(::operator new(step));
      left_ = step;
    }
    left_ -= std::min(left_, bytes + header);
  }

 private:
  std::size_t left_ = 0;
};

}  // namespace pitfalls::detail
