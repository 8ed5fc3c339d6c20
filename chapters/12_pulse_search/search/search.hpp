// The corrected search, for callers that are plain C++.
#pragma once

#include "cluster.hpp"

struct Findings {
  std::vector<Hit> candidates;  // strongest first
  std::size_t flagged = 0;      // samples, of all channels, that counted as no data
  std::size_t narrowband = 0;   // signals that were left out, as they are in only a few channels
};

// Told how many samples have been searched so far.
using Progress = std::function<void(std::size_t)>;

Findings search(const Recording& recording, const Options& options, const Progress& progress = {});
