#include "verdict.hpp"

#include <fstream>
#include <list>
#include <optional>

#include "command_line.hpp"
#include "status.hpp"

namespace workshop {
namespace {

using driver::append;
using driver::Outcome;
namespace checker = course::checker;

Words checker_libraries(const fs::path& build, const std::string& chapter) {
  return {build / "lib/libcourse_checker.a", build / "lib" / ("lib" + chapter + "_check.a"),
          build / "lib/libcourse_runner.a"};
}

// The names in a rule that the compiler has written for make, after its target.
Words prerequisites_in(const std::string& rule) {
  Words names(1);
  for (std::size_t at = rule.find(": ") + 1; at < rule.size(); ++at) {
    const bool is_escape = (rule[at] == '\\' || rule[at] == '$') && rule[at + 1] != '\n';
    if (is_escape) {
      names.back() += rule[++at];
    } else if (rule[at] == ' ' || rule[at] == '\n' || rule[at] == '\\') {
      names.emplace_back();
    } else {
      names.back() += rule[at];
    }
  }
  std::erase(names, "");
  return names;
}

// An answer runs on the CPU backend first, with or without a GPU: that sees the most, and soonest.
// nvcc works meanwhile, and is waited for only if the answer gets that far.
class Examination {
 public:
  Examination(const Course& course, const Copy& copy)
      : course_(course), copy_(copy), nvcc_(nvcc_command(), driver::Priority::low) {}

  Verdict run() {
    const Words command = cpu_command();
    const Outcome built = fs::exists(command.front()) ? driver::run(command) : Outcome{false, ""};
    if (!built.succeeded && !course_.has_gpu()) {
      const bool needs_gpu = built.status == driver::needs_gpu_status;
      const char* apology = "The answer may be right, but it cannot be checked on this machine.\n";
      return {State::failing, compile_errors(built) + (needs_gpu ? apology : "")};
    }
    if (built.succeeded) {
      if (const auto failure = why_it_failed(driver::run({on_cpu_})))
        return {State::failing, *failure};
    }
    if (const Outcome judged = nvcc_.wait(); !judged.succeeded) {
      const char* preface =
          "It gives the right results here, but nvcc refuses it, so it would never reach a GPU:\n";
      return {State::failing, (built.succeeded ? preface : "") + compile_errors(judged)};
    }
    if (course_.has_gpu()) {
      if (const auto failure = why_it_fails_on_gpu(built.succeeded))
        return {State::failing, *failure};
    }
    if (built.succeeded) return measure_par();
    return {State::par_unknown,
            "The CPU backend cannot build it, so its par is not known, and a race or waste may "
            "have passed.\n"};
  }

 private:
  Words linked_with_checker(const fs::path& build, const std::string& program) const {
    Words command = {build / "course-cc", copy_.path(), "-o", program, "-Xlinker", "--wrap=main"};
    append(command, checker_libraries(build, copy_.chapter()));
    return command;
  }

  Words cpu_command() const {
    Words command = linked_with_checker(course_.cpu_build_folder, on_cpu_);
    append(command, {"--course-half=build", "--course-ptx", profile_, "-MMD", "-MF", rule_,
                     course_.cpu_build_folder / "libcourse_profiler.a", "-Xlinker",
                     "--undefined=cpu_admit_guest", "-Xlinker", "--wrap=cpu_launch"});
    return command;
  }

  Words nvcc_command() const {
    if (course_.has_gpu()) return linked_with_checker(course_.build_folder, on_gpu_);
    return {course_.build_folder / "course-cc", "--course-half=judge", "--course-ptx", profile_,
            copy_.path()};
  }

  std::string compile_errors(const Outcome& compiled) const {
    const std::string log = course_.build_folder / "last-compile.log";
    std::ofstream(log) << compiled.messages;
    std::string errors =
        driver::run({course_.root / "common/scripts/first_errors.sh", log, copy_.path()}).messages;
    if (compiled.messages.find("undefined reference") == std::string::npos) return errors;
    return errors + "Has a signature changed? The checker calls: " + signature() + '\n';
  }

  // The first declaration of a function in check.cpp.
  std::string signature() const {
    std::ifstream lines(course_.exercise_file(copy_.chapter(), "check.cpp"));
    std::string text;
    for (std::string line; !text.ends_with(';') && std::getline(lines >> std::ws, line);) {
      const bool starts = line.find('(') != std::string::npos && !line.starts_with("//");
      if (starts || !text.empty()) text += (text.empty() ? "" : " ") + line;
    }
    return text;
  }

  static std::optional<std::string> why_it_failed(const Outcome& ran) {
    if (ran.status == checker::passed) return std::nullopt;
    if (ran.status == checker::cannot_check) throw Refusal(ran.messages);
    const bool was_checked = ran.status == checker::failed || ran.status == COURSE_DIAGNOSED_STATUS;
    return ran.messages + (was_checked ? "" : "The program ended before it was checked.\n");
  }

  // Each run spends most of its time starting up, so they go side by side.
  std::optional<std::string> why_it_fails_on_gpu(bool cpu_has_checked) const {
    std::list<driver::Process> runs;
    runs.emplace_back(Words{on_gpu_});
    std::vector<Words> tools{{"--tool", "memcheck"}};
    if (!cpu_has_checked) {
      tools = {{"--leak-check", "full"}, {"--tool", "racecheck"}, {"--tool", "initcheck"}};
    }
    for (const Words& tool : tools) {
      Words command = {course_.root / "common/scripts/under_sanitizer.sh"};
      append(command, tool);
      append(command, {on_gpu_, checker::small_cases_only});
      runs.emplace_back(command);
    }
    for (driver::Process& run : runs) {
      if (auto failure = why_it_failed(run.wait())) return failure;
    }
    return std::nullopt;
  }

  Verdict measure_par() const {
    const Outcome ran =
        driver::run({"env", "COURSE_PROFILE_DIR=" + profile_, on_cpu_, checker::par_only});
    const Words sources = prerequisites_in(driver::read_file(rule_));
    if (ran.status == checker::passed) return {State::at_par, "", sources};
    if (ran.status == checker::over_par) return {State::over_par, ran.messages, sources};
    return {State::par_unknown, "The profiler could not finish it, so its par is not known.\n"};
  }

  const Course& course_;
  const Copy& copy_;
  driver::Scratch scratch_;
  std::string on_cpu_ = scratch_.file("on_cpu"), on_gpu_ = scratch_.file("on_gpu");
  std::string rule_ = scratch_.file("rule"), profile_ = scratch_.file("");
  driver::Process nvcc_;
};

// A GPU can do without it. A set-up that has failed is not tried again at every save.
void build_cpu_backend_too(const Course& course, const Words& targets) {
  const fs::path gave_up = course.build_folder / "no-cpu-backend";
  if (fs::exists(gave_up) && !fs::exists(course.cpu_build_folder / "build.ninja")) return;
  if (course.build("cpu", targets)) return;
  std::ofstream(gave_up).close();
  say("going on with the GPU alone. To set up the CPU backend later: COURSE_BACKEND=cpu ./course "
      "run 01");
}

}  // namespace

void build_checkers(const Course& course, const Words& chapters) {
  if (chapters.empty()) return;
  Words targets;
  for (const std::string& chapter : chapters) targets.push_back(chapter + "_check");
  if (course.has_gpu()) build_cpu_backend_too(course, targets);
  if (!course.build(course.backend, targets)) throw Refusal("the checker could not be built");
}

Verdict judge(const Course& course, const Copy& copy) { return Examination(course, copy).run(); }

std::string admit_no_nvcc(const Course& course) {
  if (course.has_gpu()) return "";
  const Words command = {
      "env", "--chdir=/", course.build_folder / "course-cc", "--course-half=judge", "-x",
      "cu",  "/dev/null"};
  return driver::run(command).messages;
}

Words checker_files(const Course& course, const std::string& chapter) {
  Words files = checker_libraries(course.build_folder, chapter);
  append(files, checker_libraries(course.cpu_build_folder, chapter));
  for (const char* part : {"libcourse_profiler.a", "common/cpu/libcourse_backend.a",
                           "common/cpu/cpu_rewrite", "common/cpu/driver/settings.json"}) {
    files.push_back(course.cpu_build_folder / part);
  }
  return files;
}

}  // namespace workshop
