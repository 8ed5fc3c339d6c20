#include "par.hpp"

#include <course/isolate.hpp>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "watch.hpp"

namespace course::checker {
namespace {

using nlohmann::json;
using Spending = std::map<Cost, watch::ByLine>;

const char* name_of(Cost cost) {
  switch (cost) {
    case Cost::allocations:
      return "allocations";
    case Cost::copies:
      return "copies";
    case Cost::downloaded_bytes:
      return "bytes downloaded";
    case Cost::launches:
      return "launches";
    case Cost::waits:
      return "waits";
    case Cost::sectors:
      return "sectors of global memory";
    case Cost::conflicts:
      return "bank conflicts";
    case Cost::turns:
      return "turns taken by atomics";
    case Cost::default_stream:
      return "launches on the default stream";
    case Cost::pageable:
      return "uploads from pageable memory";
    case Cost::not_destroyed:
      return "streams and events never destroyed";
    case Cost::unchecked:
      break;
  }
  return "errors left unchecked";
}

std::string line_in(const json& entry) {
  return entry.at("file").get<std::string>() + ":" + entry.at("line").dump();
}

// docs/profile.md describes the profiler's fields.
void add_profile(Spending& spending, const json& profile) {
  const std::map<std::string, Cost> calls{{"allocations", Cost::allocations},
                                          {"launches", Cost::launches},
                                          {"waits", Cost::waits},
                                          {"uploads", Cost::copies},
                                          {"downloads", Cost::copies},
                                          {"device_copies", Cost::copies},
                                          {"downloaded_bytes", Cost::downloaded_bytes}};
  for (const json& call : profile.at("calls")) {
    if (call.at("file").get<std::string>().empty()) continue;  // the checker's own
    for (const auto& [field, cost] : calls) spending[cost][line_in(call)] += call.value(field, 0UL);
  }
  for (const json& kernel : profile.at("kernels")) {
    for (const json& row : kernel.at("lines")) {
      spending[Cost::sectors][line_in(row)] += row.value("sectors", 0UL);
      spending[Cost::turns][line_in(row)] += row.value("turns", 0UL);
      if (!row.contains("wavefronts")) continue;
      spending[Cost::conflicts][line_in(row)] +=
          row.value("wavefronts", 0UL) - row.value("fewest", 0UL);
    }
  }
}

// The process that runs the learner's code leaves what it saw in files, as the profiler does.
Spending spending_on(const Case& run) {
  const std::filesystem::path folder = std::getenv("COURSE_PROFILE_DIR");
  const auto run_and_record = [&] {
    watch::begin([](const std::string&) {});
    const Outcome outcome = run();
    std::ofstream(folder / "seen.json") << json(watch::costs());
    return outcome;
  };
  constexpr unsigned seconds = 60;
  isolate(run_and_record, seconds);
  auto spending = json::parse(std::ifstream(folder / "seen.json")).get<Spending>();
  add_profile(spending, json::parse(std::ifstream(folder / "profile.json")));
  return spending;
}

}  // namespace

bool is_at_par(const Exercise& exercise) {
  Spending spending = spending_on(exercise.par_case);
  std::map<Cost, std::uint64_t> par = exercise.par;
  par.insert({{Cost::not_destroyed, 0}, {Cost::unchecked, 0}});
  bool at_par = true;
  for (const auto& [cost, most] : par) {
    const std::uint64_t spent = watch::total_of(spending[cost]);
    if (spent <= most) continue;
    if (at_par) std::printf("It is right, but over par. For %s:\n", exercise.par_input.c_str());
    at_par = false;
    const auto& [line, count] =
        *std::ranges::max_element(spending[cost], {}, &watch::ByLine::value_type::second);
    std::printf("  %s: %s, and par is %s. %s at %s\n", name_of(cost), with_commas(spent).c_str(),
                with_commas(most).c_str(), count == spent ? "All" : with_commas(count).c_str(),
                line.c_str());
  }
  return at_par;
}

}  // namespace course::checker
