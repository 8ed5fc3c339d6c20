#include "oclgrind.hpp"

#include <course/compare.hpp>

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "process.hpp"

namespace oclgrind {
namespace {

const std::string program = "oclgrind-kernel";
constexpr int element_bytes = 4;

std::string simulate(const std::string& file) {
  const driver::Outcome ran = driver::run({program, "--data-races", file});
  if (!ran.succeeded) throw std::runtime_error(program + " failed: " + ran.messages);
  return ran.messages;
}

// Each is on a line such as "  c[7] = 12".
std::vector<double> values_printed(const std::string& text) {
  const std::string cue = "] = ";
  std::vector<double> values;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t at = line.find(cue);
    if (at != std::string::npos) values.push_back(std::stod(line.substr(at + cue.size())));
  }
  return values;
}

}  // namespace

bool is_installed() {
  try {
    return driver::run({program, "--version"}).succeeded;
  } catch (const std::system_error&) {
    return false;
  }
}

Simulation::Simulation(Launch launch) : launch_(std::move(launch)) {
  write("quiet.sim", "fill=0");
  write("printing.sim", "fill=0 dump");
}

void Simulation::run() const {
  const std::string said = simulate(scratch_.file("quiet.sim"));
  if (!said.empty()) throw std::runtime_error(program + " says: " + said);
}

course::Outcome Simulation::check() const {
  std::vector<double> wanted(launch_.output.count);
  for (int i = 0; i < launch_.output.count; ++i) wanted[i] = launch_.output.value_at(i);
  return course::compare(values_printed(simulate(scratch_.file("printing.sim"))), wanted);
}

void Simulation::write(const std::string& name, const std::string& output_options) const {
  // The path in a simulation may have no spaces, as the checkout's might.
  const std::string kernels = scratch_.file("kernels.cl");
  driver::fs::copy_file(COURSE_ROOT "/common/cpu_bench/kernels.cl", kernels,
                        driver::fs::copy_options::skip_existing);
  std::ofstream file(scratch_.file(name));
  file << kernels << '\n' << launch_.kernel << '\n';
  for (const auto& [x, y] : {launch_.threads, launch_.block}) file << x << ' ' << y << " 1\n";
  for (const Array& input : launch_.inputs) {
    file << "<size=" << input.count * element_bytes << ">\n";
    for (int i = 0; i < input.count; ++i) file << input.value_at(i) << '\n';
  }
  file << "<size=" << launch_.output.count * element_bytes << ' ' << output_options << ">\n";
  if (launch_.n) file << "<size=" << element_bytes << "> " << *launch_.n << '\n';
  if (!file.flush()) throw std::runtime_error("cannot write " + scratch_.file(name));
}

}  // namespace oclgrind
