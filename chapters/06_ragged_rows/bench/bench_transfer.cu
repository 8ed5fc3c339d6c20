// vector<vector<float>> to the device and back: a copy for each row, flatten-then-copy, and ragged.
#include <course/bench.hpp>
#include <course/compare.hpp>
#include <course/random.hpp>
#include <pitfalls/owners.cuh>
#include <pitfalls/ragged.cuh>

#include <optional>

#include "reference.hpp"

using namespace course::bench;
using pitfalls::check;

namespace {

struct Shape {
  std::size_t rows, longest;

  std::string name() const {
    return course::with_commas(rows) + " rows of 0.." + course::with_commas(longest) + " floats";
  }

  Rows make() const {
    Rows host;
    host.reserve(rows);
    std::size_t index = 0;
    for (const std::size_t length : course::random_values<std::size_t>(rows, 1, 0, longest)) {
      for (float& value : host.emplace_back(length))
        value = static_cast<float>(course::scramble(index++));
    }
    return host;
  }
};

void copy(void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
}

// What a careful programmer writes: nothing is zeroed, nothing grows, the offsets stay on the host
// as well, and no kernel is launched.
class ByHand {
 public:
  explicit ByHand(const Rows& rows) {
    starts_.reserve(rows.size() + 1);
    starts_.push_back(0);
    std::int64_t total = 0;
    for (const std::vector<float>& row : rows) starts_.push_back(total += std::ssize(row));
    const auto flat = std::make_unique_for_overwrite<float[]>(total);
    float* next = flat.get();
    for (const std::vector<float>& row : rows) next = std::copy(row.begin(), row.end(), next);
    offsets_ = pitfalls::make_device<std::int64_t>(starts_.size());
    values_ = pitfalls::make_device<float>(total);
    copy(offsets_.get(), starts_.data(), starts_.size() * sizeof(std::int64_t));
    copy(values_.get(), flat.get(), total * sizeof(float));
  }

  std::size_t value_count() const { return starts_.back(); }
  void fetch(float* flat) const { copy(flat, values_.get(), value_count() * sizeof(float)); }

  Rows unflatten(const float* flat) const {
    Rows rows;
    rows.reserve(starts_.size() - 1);
    for (std::size_t r = 0; r + 1 < starts_.size(); ++r)
      rows.emplace_back(flat + starts_[r], flat + starts_[r + 1]);
    return rows;
  }

  Rows to_host() const {
    const auto flat = std::make_unique_for_overwrite<float[]>(value_count());
    fetch(flat.get());
    return unflatten(flat.get());
  }

 private:
  std::vector<std::int64_t> starts_;
  pitfalls::unique_device<std::int64_t> offsets_;
  pitfalls::unique_device<float> values_;
};

// The calls that allocate all that they need. Freeing the last run's result is not timed.
void time_plain_calls(const Suite& suite, Shape shape) {
  const std::string up = "Construct from " + shape.name(), down = "Return " + shape.name();
  if (!suite.wants(up) && !suite.wants(down)) return;
  const Rows host = shape.make();
  const double at_most = shape.rows >= 100'000 ? 0.5 : 1;

  std::optional<ByHand> by_hand(host);
  std::optional<pitfalls::ragged<float>> rows(host);
  suite.time(up,
             {{Role::peer, "flatten, allocate and copy", [&] { by_hand.emplace(host); },
               [&] { return course::compare(by_hand->to_host(), host); }, [&] { by_hand.reset(); }},
              {Role::ours, "ragged(rows)", [&] { rows.emplace(host); },
               [&] { return course::compare(rows->to_host(), host); }, [&] { rows.reset(); }}},
             {{"ragged(rows)", best_peer, at_most}});

  Rows back;
  std::vector<float> flat(by_hand->value_count());
  const auto discard = [&] { back = Rows(); };
  const auto returned = [&] { return course::compare(back, host); };
  suite.time(
      down,
      {{Role::floor, "the link alone, pageable", [&] { by_hand->fetch(flat.data()); }},
       {Role::step, "making the rows alone, in one thread",
        [&] { back = by_hand->unflatten(flat.data()); }, returned, discard},
       {Role::peer, "copy, then make rows", [&] { back = by_hand->to_host(); }, returned, discard},
       {Role::ours, "ragged::to_host", [&] { back = rows->to_host(); }, returned, discard}},
      {{"ragged::to_host", best_peer, at_most}});
}

// The calls for a loop, in which the rows and all the buffers exist already.
void time_staged_calls(const Suite& suite, Shape shape) {
  const Rows host = shape.make();
  Rows back = host;
  pitfalls::ragged<float> rows(host);
  const cuda::std::span<float> values = rows.view().values();
  const auto pinned = pitfalls::make_pinned<float>(values.size());
  const cuda::std::span<float> staging(pinned.get(), values.size());
  std::vector<float> flat(values.size());  // allocated beforehand, as the pinned memory is

  const auto wipe_device = [&] { check(cudaMemset(values.data(), 0, values.size_bytes())); };
  const auto arrived = [&] { return course::compare(rows.to_host(), host); };
  std::vector<thrust::device_vector<float>> owners;
  suite.time(
      "Upload " + shape.name(),
      {{Role::floor, "the link alone, pinned",
        [&] { copy(values.data(), staging.data(), values.size_bytes()); }},
       {Role::step, "deep copy: cudaMalloc and a copy for each row",
        [&] { owners.assign(host.begin(), host.end()); },
        [&] { return course::compare(pitfalls::to_host(owners.back()), host.back()); },
        [&] { owners.clear(); }},
       {Role::peer, "flatten, then copy",
        [&] {
          auto next = flat.begin();
          for (const std::vector<float>& row : host) next = std::copy(row.begin(), row.end(), next);
          copy(values.data(), flat.data(), values.size_bytes());
        },
        arrived, wipe_device},
       {Role::ours, "ragged::upload", [&] { rows.upload(host, staging); }, arrived, wipe_device}},
      {{"ragged::upload", best_peer, 0.5}});

  const auto wipe_host = [&] {
    for (std::vector<float>& row : back) std::ranges::fill(row, 0.0F);
  };
  const auto returned = [&] { return course::compare(back, host); };
  suite.time("Download " + shape.name(),
             {{Role::floor, "the link alone, pinned",
               [&] { copy(staging.data(), values.data(), values.size_bytes()); }},
              {Role::peer, "copy, then unflatten",
               [&] {
                 copy(flat.data(), values.data(), values.size_bytes());
                 auto next = flat.begin();
                 for (std::vector<float>& row : back) {
                   std::copy_n(next, row.size(), row.begin());
                   next += row.size();
                 }
               },
               returned, wipe_host},
              {Role::ours, "ragged::download", [&] { rows.download(back, staging); }, returned,
               wipe_host}},
             {{"ragged::download", best_peer, 0.5}});
}

void jobs(const Suite& suite) {
  if (suite.sweep()) {
    // None of these was used in tuning.
    const std::vector<Shape> shapes{{3, 7},         {137, 1000},   {4321, 30},
                                    {33'333, 120},  {61'000, 60},  {50, 300'000},
                                    {150'000, 150}, {500'000, 20}, {700'001, 3}};
    for (const Shape shape : shapes) time_plain_calls(suite, shape);
    return;
  }
  for (const std::size_t rows : {10, 800, 10'000, 100'000, 2'000'000})
    time_plain_calls(suite, {rows, 100});
  time_staged_calls(suite, {100'000, 100});
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, COURSE_CHAPTER, on_gpu, jobs); }
