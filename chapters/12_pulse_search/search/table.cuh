// Rows of equal length in one flat array (chapter 5): table(row, column).
#pragma once

#include <cuda/std/mdspan>

#include <cstddef>

template <class T>
using Table = cuda::std::mdspan<T, cuda::std::dextents<std::size_t, 2>>;
