// printf in a kernel. Work runs here when the host waits for it, which is also when a GPU's output
// shows.
#include <cstdarg>
#include <cstdio>
#include <string_view>

#include "engine/access.hpp"
#include "runtime/call.hpp"

namespace cpu {
namespace {

// The kernel itself reads a string that it prints.
void read_argument(std::string_view conversion, std::va_list& arguments, const void* code) {
  for (const char letter : conversion) {
    if (letter == '*') va_arg(arguments, int);
  }
  if (std::string_view("aAeEfFgG").find(conversion.back()) != std::string_view::npos) {
    va_arg(arguments, double);
    return;
  }
  const char* word = va_arg(arguments, const char*);  // An integer takes the same room.
  const InMode kernel(Mode::kernel);
  if (conversion.back() != 's' || !word || !is_watched(word)) return;
  const bool has_precision = conversion.find('.') != std::string_view::npos;
  do {
    perform_plain(word, 1, code, false);
  } while (*word++ != '\0' && !has_precision);
}

// Returns how many values the format takes, as a kernel's printf does.
int check_format(std::string_view format, std::va_list& arguments, const void* code) {
  int values = 0;
  for (std::size_t start = 0; (start = format.find('%', start)) != std::string_view::npos;) {
    const std::size_t end = format.find_first_not_of("+-# .*0123456789hlLjzt", start + 1);
    if (end == std::string_view::npos) break;
    const std::string_view conversion = format.substr(start, end + 1 - start);
    const bool has_unknown_size = conversion.find_first_of("Ljzt") != std::string_view::npos;
    const bool takes_precision = conversion.find(".*") != std::string_view::npos;
    if (has_unknown_size || takes_precision) fault_once(code, Cause::printf_format, conversion);
    start = end + 1;
    if (conversion == "%%") continue;
    read_argument(conversion, arguments, code);
    ++values;
  }
  return values;
}

}  // namespace
}  // namespace cpu

// The linker sends printf here.
extern "C" int __wrap_printf(const char* format, ...) {
  using namespace cpu;
  const bool in_kernel = mode == Mode::kernel;
  const InMode backend(Mode::backend);
  std::va_list arguments;
  va_start(arguments, format);
  const int values = in_kernel ? check_format(format, arguments, __builtin_return_address(0)) : 0;
  va_end(arguments);
  if (in_kernel && is_shutting_down) {
    fault_once(__builtin_return_address(0), Cause::printf_never_shown, "");
    return values;
  }
  va_start(arguments, format);
  const int characters = std::vprintf(format, arguments);
  va_end(arguments);
  return in_kernel ? values : characters;
}
