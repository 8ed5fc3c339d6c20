// The inputs of the benchmark's kernels, and their right results. The inputs repeat, so that a
// result is cheap to check, and are small whole numbers, so that floats hold every sum exactly.
#pragma once

#include <array>

namespace answers {

inline constexpr int block_size = 256;
inline constexpr int tile = 16;

inline constexpr int a_period = 7, b_period = 5;
inline int a(int i) { return 1 + i % a_period; }
inline int b(int i) { return 1 + i % b_period; }

inline int sum(int i) { return a(i) + b(i); }

inline int block_total(int block) {
  int total = 0;
  for (int i = 0; i < block_size; ++i) total += a(block * block_size + i);
  return total;
}

// The elements of the product of two n x n matrices.
class Product {
 public:
  explicit Product(int n) : n_(n) {
    for (int row = 0; row < a_period; ++row) {
      for (int column = 0; column < b_period; ++column) {
        for (int k = 0; k < n; ++k) corner_[row][column] += a(row * n + k) * b(k * n + column);
      }
    }
  }

  int operator()(int i) const { return corner_[i / n_ % a_period][i % n_ % b_period]; }

 private:
  int n_;
  std::array<std::array<int, b_period>, a_period> corner_{};
};

}  // namespace answers
