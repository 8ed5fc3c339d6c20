#include <stdexcept>

#include "watch.hpp"

constexpr const char* needs_cpu_backend = "rules are tried on the CPU backend alone";

namespace course::watch {

void begin(void (*)(const std::string&)) {}
Seen so_far() { return {}; }
ByLine bytes_not_freed() { return {}; }
std::map<Cost, ByLine> costs() { return {}; }

}  // namespace course::watch

course::Usage course::usage_of(const Case&) { throw std::logic_error(needs_cpu_backend); }
bool course::passes_with_no_device(const Case&) { throw std::logic_error(needs_cpu_backend); }
