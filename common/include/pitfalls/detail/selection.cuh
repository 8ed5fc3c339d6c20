// What select_rows was asked, once it has been checked.
#pragma once

#include <cstddef>

namespace pitfalls::detail {

template <class T, class Test, class Index>
struct Selection {
  const T* values;
  std::size_t rows, columns;
  Test test;
  Index* hits;
  std::size_t capacity;
  Index* counts;
};

}  // namespace pitfalls::detail
