// Sums some rows, drops the first sum, and finds the large ones among the rest.
// [example]
#include <pitfalls/ragged.cuh>
#include <pitfalls/select.cuh>
#include <pitfalls/shift.cuh>

int main() {
  pitfalls::ragged<int> rows{{9}, {1, 2}, {}, {3, 4, 5}};
  thrust::device_vector<int> sums(rows.size()), hits(3), count(1);

  pitfalls::reduce_rows(rows, 0, cuda::std::plus<>(), sums);
  pitfalls::shift_left(sums, 1);  // {9, 3, 0, 12} -> {3, 0, 12, 12}
  const auto large = [] __device__(int sum) { return sum > 10; };
  pitfalls::select_rows(pitfalls::view(sums).first(3), large, hits, count);
  return count[0] == 1 && hits[0] == 2 ? 0 : 1;
}
// [example]
