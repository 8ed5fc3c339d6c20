// Runs a kernel of kernels.cl under Oclgrind, with its race detector on.
#pragma once

#include <course/outcome.hpp>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "files.hpp"

namespace oclgrind {

bool is_installed();

struct Array {
  int count;
  std::function<int(int)> value_at;
};

// The kernel's arguments are the inputs, the output, and `n` if it has one.
struct Launch {
  std::string kernel;
  std::array<int, 2> threads, block;
  std::vector<Array> inputs;
  Array output;  // as it should be
  std::optional<int> n{};
};

class Simulation {
 public:
  explicit Simulation(Launch launch);

  void run() const;
  // Runs it again, as printing the output takes time.
  course::Outcome check() const;

 private:
  void write(const std::string& name, const std::string& output_options) const;

  Launch launch_;
  driver::Scratch scratch_;
};

}  // namespace oclgrind
