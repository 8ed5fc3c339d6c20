#include "patterns.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <stdexcept>

Patterns::Patterns(const Plan& plan, Trials trials, std::size_t length, int group_size)
    : groups((plan.channels + group_size * group_batch - 1) / (group_size * group_batch) *
             group_batch),
      starts(trials.count * groups) {
  std::vector<std::size_t> row_of(starts.size());
  std::vector<int> shape;
  for (std::size_t group = 0; group < groups; ++group) {
    const std::size_t first = std::min(group * group_size, plan.channels - 1);
    const int channels = group * group_size < plan.channels
                             ? std::min<int>(group_size, static_cast<int>(plan.channels - first))
                             : 0;
    std::map<std::vector<int>, std::size_t> known;
    for (std::size_t trial = 0; trial < trials.count; ++trial) {
      const std::size_t at = (trials.first + trial) * plan.channels + first;
      shape.clear();
      for (int c = 1; c < channels; ++c) shape.push_back(plan.delays[at + c] - plan.delays[at]);
      const auto [entry, is_new] = known.try_emplace(shape, rows.size());
      if (is_new) rows.push_back({static_cast<int>(first), channels, at, 0, 0});

      Pattern& row = rows[entry->second];
      row.spread =
          plan.delays[at] - plan.delays[row.delays];  // delays never fall from trial to trial
      starts[trial * groups + group] = row.spread;
      row_of[trial * groups + group] = entry->second;
    }
  }
  for (Pattern& row : rows) {
    row.start = static_cast<unsigned>(table_size);
    table_size += length + row.spread;
    longest_spread = std::max(longest_spread, row.spread);
  }
  for (std::size_t i = 0; i < starts.size(); ++i) starts[i] += rows[row_of[i]].start;
}

// Larger groups leave less to add for each trial, but have more patterns to write to the table.
Patterns::Patterns(const Plan& plan, Trials trials, std::size_t length)
    : Patterns(plan, trials, length, 1) {
  constexpr std::size_t table_cost = 14;  // of making an entry, against reading one
  const auto cost = [&](const Patterns& choice) {
    return table_cost * choice.table_size + choice.starts.size() * length;
  };
  for (const int group_size : {2, 4, 8, 16}) {
    Patterns larger(plan, trials, length, group_size);
    if (cost(larger) >= cost(*this) || larger.table_size > UINT_MAX) break;
    *this = std::move(larger);
  }
  if (table_size > UINT_MAX) throw std::length_error("the chunk does not fit in memory");
}
