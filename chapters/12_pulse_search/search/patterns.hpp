// Finds the partial sums that trials can share.
//
// Within a few neighbouring channels, many trials have the same delays relative to one another:
// {100, 101, 101, 102} and {137, 138, 138, 139} are one pattern at two times. Adding those channels
// once, along the pattern, serves all such trials, and the result is exact.
#pragma once

#include "plan.hpp"

inline constexpr int group_batch = 4;  // groups that the summing kernel takes at a time

// A row of the table of partial sums: entry t is the sum of channel c at time t + delays[c].
struct Pattern {
  int first_channel, channels;
  std::size_t delays;  // where in Plan::delays to find the first trial that has this pattern
  int spread;          // the row's extra length, for the trials that have it later
  unsigned start;      // of the row in the table
};

struct Trials {
  std::size_t first, count;
};

struct Patterns {
  // For rows that serve `length` instants, in groups of channels of whatever size costs least.
  Patterns(const Plan& plan, Trials trials, std::size_t length);
  Patterns(const Plan& plan, Trials trials, std::size_t length, int group_size);

  std::size_t groups;  // a multiple of `group_batch`; spare groups have no channels
  std::size_t table_size = 0;
  int longest_spread = 0;
  std::vector<Pattern> rows;
  std::vector<unsigned> starts;  // [trial][group]: where in the table that trial's instant 0 is
};
