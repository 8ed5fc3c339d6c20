// Catches an identity that was meant as thrust::reduce's first value. It would be added many times.
#pragma once

#include <cuda/std/functional>
#include <type_traits>

namespace pitfalls::detail {

template <class Op, template <class> class Operator, class T>
inline constexpr bool is_operator =
    std::is_base_of_v<Operator<void>, Op> || std::is_base_of_v<Operator<T>, Op>;

// The host cannot call most operators, so it judges only sums and products of numbers.
template <class Op, class T>
bool may_be_identity(const T& value) {
  if constexpr (std::is_arithmetic_v<T> && is_operator<Op, cuda::std::plus, T>) {
    return value == 0;
  } else if constexpr (std::is_arithmetic_v<T> && is_operator<Op, cuda::std::multiplies, T>) {
    return value == 1;
  } else {
    return true;
  }
}

}  // namespace pitfalls::detail
