// Times the CPU backend, with every check on, beside Oclgrind. Each time is a whole process's.
#include <course/bench.hpp>

#include <iostream>
#include <stdexcept>

#include "answers.hpp"
#include "oclgrind.hpp"
#include "process.hpp"

namespace {

using namespace course::bench;
using answers::block_size;
using answers::tile;

constexpr int wanted_speed_up = 50;
constexpr int most_milliseconds = 15'000;

struct Job {
  std::string name, kernel;
  int n;
  int share;  // Oclgrind runs one block in this many, as it would take minutes over them all
  bool has_time_limit = false;
};

// The grid's first blocks. For a multiply, those are whole rows of tiles.
oclgrind::Launch share_of(const Job& job) {
  const int part = job.n / job.share;
  if (job.kernel == "add") {
    return {job.kernel,           {part, 1},
            {block_size, 1},      {{part, answers::a}, {part, answers::b}},
            {part, answers::sum}, part};
  }
  if (job.kernel == "reduce") {
    return {job.kernel,
            {part, 1},
            {block_size, 1},
            {{part, answers::a}},
            {part / block_size, answers::block_total}};
  }
  return {job.kernel,
          {job.n, part},
          {tile, tile},
          {{part * job.n, answers::a}, {job.n * job.n, answers::b}},
          {part * job.n, answers::Product(job.n)},
          job.n};
}

// The program checks its own result, and a diagnosis fails it too.
void run_on_backend(const Job& job) {
  const driver::Outcome ran =
      driver::run({COURSE_BUILD_ROOT "/backend_programs", job.kernel, std::to_string(job.n)});
  if (!ran.succeeded) throw std::runtime_error(job.name + " failed: " + ran.messages);
}

void time_job(const Suite& suite, const Job& job, bool with_oclgrind) {
  const std::string ours = "the CPU backend";
  std::vector<Entry> entries{
      {Role::ours, ours, [&] { run_on_backend(job); }, [] { return course::Outcome(); }}};
  std::vector<Target> targets;
  if (job.has_time_limit) targets.push_back({ours, millisecond, most_milliseconds});

  std::optional<oclgrind::Simulation> peer;
  if (with_oclgrind) {
    peer.emplace(share_of(job));
    const std::string name = "Oclgrind, on 1/" + std::to_string(job.share) + " of the work";
    entries.push_back({Role::peer, name, [&] { peer->run(); }, [&] { return peer->check(); }});
    targets.push_back({ours, name, static_cast<double>(job.share) / wanted_speed_up});
  }
  suite.time(job.name, entries, targets);
}

void jobs(const Suite& suite) {
  const std::vector<Job> headline{
      {"Add two vectors of 2^24 floats", "add", 1 << 24, 32},
      {"Multiply 512 x 512, with 16 x 16 shared tiles", "multiply_tiled", 512, 32},
      {"Sum 2^22 ints, with a shared tree in each block", "reduce", 1 << 22, 32},
      {"Multiply 1024 x 1024, with 16 x 16 shared tiles", "multiply_tiled", 1024, 0, true},
      {"Multiply 1024 x 1024, with no tiles", "multiply_naive", 1024, 0, true}};
  const std::vector<Job> sweep{
      {"Add two vectors of 5,120,000 floats", "add", 5'120'000, 10},
      {"Multiply 320 x 320, with 16 x 16 shared tiles", "multiply_tiled", 320, 20},
      {"Multiply 400 x 400, with no tiles", "multiply_naive", 400, 25},
      {"Sum 10,240,000 ints, with a shared tree in each block", "reduce", 10'240'000, 80}};

  const bool has_oclgrind = oclgrind::is_installed();
  int skipped = 0;
  for (const Job& job : suite.sweep() ? sweep : headline) {
    if (!suite.wants(job.name)) continue;
    const bool has_peer = job.share > 0;
    if (has_peer && !has_oclgrind) ++skipped;
    time_job(suite, job, has_peer && has_oclgrind);
  }
  if (skipped > 0) {
    std::cerr << "skipped: " << skipped << " of the comparisons, as oclgrind is not installed\n";
  }
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, "backend", on_host, jobs); }
