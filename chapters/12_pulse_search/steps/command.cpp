// The flags that search a real file in place of the chapter's steps.
#include <course/chapter.hpp>
#include <course/device.hpp>
#include <course/flags.hpp>

#include <nlohmann/json.hpp>

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <fstream>

#include "filterbank/reader.hpp"
#include "plot.hpp"
#include "search/search.hpp"

namespace {

struct Request {
  std::string input, plot;
  Options options;
};

// Says nothing for the first second, and then at most once a second.
Progress progress_through(const Recording& recording) {
  using Clock = std::chrono::steady_clock;
  return [&, shown = Clock::now(), started = false](std::size_t done) mutable {
    const bool finished = done == recording.samples;
    if (finished && !started) return;
    if (!finished && Clock::now() - shown < std::chrono::seconds(1)) return;
    shown = Clock::now();
    started = true;
    std::fprintf(stderr, "searched %3zu%%%c", 100 * done / recording.samples,
                 finished || !isatty(STDERR_FILENO) ? '\n' : '\r');
  };
}

nlohmann::ordered_json as_json(const std::vector<Hit>& candidates, const Recording& recording,
                               const Plan& plan) {
  auto list = nlohmann::ordered_json::array();
  for (const Hit& hit : candidates) {
    list.push_back({{"time_s", static_cast<double>(hit.sample) * recording.sample_seconds},
                    {"dm", plan.dms[hit.trial]},
                    {"width", hit.width},
                    {"snr", std::round(hit.snr * 100.0) / 100}});
  }
  return list;
}

void print_table(const nlohmann::ordered_json& candidates, float threshold) {
  if (candidates.empty()) {
    std::printf("  No candidate above S/N %g.\n", threshold);
    return;
  }
  std::printf("  %10s %9s %6s %7s\n", "time (s)", "DM", "width", "S/N");
  for (const auto& row : candidates) {
    std::printf("  %10.4f %9.2f %6d %7.1f\n", row["time_s"].get<double>(), row["dm"].get<double>(),
                row["width"].get<int>(), row["snr"].get<double>());
  }
}

void print_heading(const course::Device& device, const Recording& recording, const Plan& plan) {
  std::printf("12 Pulse search  %s (%s)\n", device.name.c_str(),
              std::string(course::backend()).c_str());
  std::printf("%s samples of %zu channels, %.1f s; %zu trials from DM %g to %g.\n",
              course::with_commas(recording.samples).c_str(), recording.channels(),
              static_cast<double>(recording.samples) * recording.sample_seconds, plan.trials(),
              plan.dms.front(), plan.dms.back());
  std::printf("DM step %.3g; widths 1 to %d samples.\n\n", plan.dm_step, widest);
  std::fflush(stdout);
}

// Few trials may be asked for, and many may not fit.
void note_coarse_step(const Plan& plan) {
  if (plan.dm_step <= plan.safe_dm_step) return;
  std::fprintf(
      stderr,
      "note: the DM step is %.3g, and this file needs %.3g or less. A narrow pulse between "
      "two trials may be lost.\n",
      plan.dm_step, plan.safe_dm_step);
}

nlohmann::ordered_json what_was_searched(const Recording& recording, const Plan& plan,
                                         double flagged, std::size_t narrowband) {
  std::vector<int> widths;
  for (int width = 1; width <= widest; width *= 2) widths.push_back(width);
  return {{"samples", recording.samples},
          {"channels", recording.channels()},
          {"dm_min", plan.dms.front()},
          {"dm_max", plan.dms.back()},
          {"dm_step", plan.dm_step},
          {"trials", plan.trials()},
          {"widths", widths},
          {"flagged_fraction", flagged},
          {"narrowband_signals", narrowband}};
}

void search_file(const Request& request, bool json) {
  const Recording recording = filterbank::open(request.input);
  const Plan plan(recording, request.options);
  const course::Device device = course::find_device();
  if (!json) print_heading(device, recording, plan);
  note_coarse_step(plan);
  const auto [candidates, flagged_samples, narrowband] =
      search(recording, request.options, progress_through(recording));
  const double flagged = static_cast<double>(flagged_samples) /
                         static_cast<double>(recording.samples * recording.channels());
  const auto list = as_json(candidates, recording, plan);
  if (json) {
    const nlohmann::ordered_json report{
        {"chapter", COURSE_CHAPTER},
        {"backend", course::backend()},
        {"steps", nlohmann::json::array()},
        {"candidates", list},
        {"searched", what_was_searched(recording, plan, flagged, narrowband)}};
    std::puts(report.dump().c_str());
  } else {
    if (flagged == 1)
      std::puts("  There is nothing to search: every sample is blank, constant or NaN.");
    print_table(list, request.options.threshold);
    std::printf("\n%.2f%% of the samples were flagged as no data.\n", 100 * flagged);
    if (narrowband > 0)
      std::printf("Signals in only a few channels, left out as interference: %zu.\n", narrowband);
  }
  if (request.plot.empty()) return;
  const std::string picture = plot(recording, plan, candidates);
  if (!(std::ofstream(request.plot) << picture << std::flush))
    throw std::runtime_error("could not write " + request.plot);
}

void add_flags(CLI::App& app, Request& request) {
  CLI::Option* input =
      app.add_option("--input", request.input, "Search this SIGPROC filterbank file")
          ->type_name("FILE.fil")
          ->excludes("--step", "--size", "--list");
  const auto option = [&](const char* name, auto& value, const char* help) {
    return app.add_option(name, value, help)->capture_default_str()->needs(input);
  };
  option("--dm-min", request.options.dm_min, "The first trial's dispersion measure");
  option("--dm-max", request.options.dm_max, "The last trial's");
  option("--trials", request.options.trials,
         "How many, evenly spaced; by default, as the file needs")
      ->transform(course::whole_number);
  option("--threshold", request.options.threshold,
         "The least signal-to-noise ratio of a candidate");
  option("--chunk", request.options.chunk, "Samples at a time, rounded up to a multiple of 2048")
      ->transform(course::whole_number);
  option("--plot", request.plot, "Draw the strongest candidate")
      ->type_name("FILE.svg")
      ->check([](const std::string& name) {
        return name.ends_with(".svg") ? "" : "the plot is an SVG, so its name must end in .svg";
      });
}

}  // namespace

int main(int argc, char** argv) {
  Request request;
  const CLI::App* flags = nullptr;
  const auto instead = [&](bool json) {
    if (flags->count("--input") == 0) return false;
    try {
      search_file(request, json);
    } catch (const std::exception& error) {
      throw std::runtime_error(request.input + ": " + error.what());
    }
    return true;
  };
  const auto extend = [&](CLI::App& app) {
    add_flags(app, request);
    flags = &app;
  };
  return course::run(argc, argv, course::chapter(), {extend, instead});
}
