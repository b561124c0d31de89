#include "engine/corpus/reducer.h"

#include <algorithm>
#include <queue>
#include <tuple>

#include "engine/codec/encoder.h"
#include "engine/corpus/coverage_trap.h"
#include "engine/run/coverage.h"
#include "engine/run/interrupt.h"
#include "engine/shrink/passes.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr Duration kDefaultReduceTime = std::chrono::seconds(60);
constexpr Duration kLeastAttemptLimit = std::chrono::milliseconds(200);

struct CoveringInput {
  std::string bytes;
  EdgeSet edges;
};

// Greedy: always the input with the most new edges, and of those the shortest. A count only falls,
// so it is brought up to date only when its input comes to the top.
std::vector<CoveringInput> ChooseCover(std::vector<CoveringInput> all) {
  using Candidate = std::tuple<size_t, int64_t, size_t>;
  std::priority_queue<Candidate> queue;
  for (size_t i = 0; i < all.size(); ++i)
    queue.emplace(all[i].edges.size(), -static_cast<int64_t>(all[i].bytes.size()), i);
  std::vector<uint8_t> is_covered(EdgeCounters().size());
  std::vector<CoveringInput> chosen;
  while (!queue.empty()) {
    const auto [promised, shortness, i] = queue.top();
    queue.pop();
    size_t gain = 0;
    for (const uint32_t edge : all[i].edges) gain += 1 - is_covered[edge];
    if (gain == 0) continue;
    if (gain < promised) {
      queue.emplace(gain, shortness, i);
      continue;
    }
    for (const uint32_t edge : all[i].edges) is_covered[edge] = 1;
    chosen.push_back(std::move(all[i]));
  }
  return chosen;
}

CorpusFigures FiguresOf(const std::vector<CoveringInput>& inputs) {
  CorpusFigures figures = {.inputs = inputs.size()};
  std::vector<uint8_t> is_reached(EdgeCounters().size());
  for (const CoveringInput& input : inputs) {
    figures.bytes += input.bytes.size();
    for (const uint32_t edge : input.edges) figures.edges += 1 - std::exchange(is_reached[edge], 1);
  }
  return figures;
}

class Reducer {
 public:
  Reducer(const Property& property, const InvestigationOptions& options)
      : options_(options),
        trap_(property),
        runner_(trap_.Wrapped(), options.memory),
        owners_(EdgeCounters().size()) {}

  Reduction Run(const Listing& corpus) && {
    reduction_.skipped = corpus.unreadable;
    std::vector<CoveringInput> inputs = MeasureAll(corpus.files);
    reduction_.before = FiguresOf(inputs);
    inputs = ChooseCover(std::move(inputs));
    for (const CoveringInput& input : inputs) Own(input, 1);
    ShrinkAll(inputs);
    DropNeedless(inputs);
    reduction_.after = FiguresOf(inputs);
    for (CoveringInput& input : inputs) reduction_.inputs.push_back(std::move(input.bytes));
    return std::move(reduction_);
  }

 private:
  void SetStatus(std::string_view verb, size_t done, size_t count) const {
    if (options_.on_status)
      options_.on_status(Format("{} input {} of {}", verb, done + 1, count), done == 0);
  }

  // In a fresh process, so that the edges do not depend on earlier runs.
  Outcome Measure(std::string_view bytes) {
    trap_.Arm({});
    return runner_.Decode(
        bytes,
        {.time_limit = options_.time_limit, .fresh = true, .check_leaks = options_.check_leaks});
  }

  std::vector<CoveringInput> MeasureAll(const std::vector<std::string>& files) {
    std::vector<CoveringInput> inputs;
    for (size_t i = 0; i < files.size(); ++i) {
      SetStatus("running", i, files.size());
      std::string bytes;
      try {
        bytes = ReadFile(files[i]);
      } catch (const Error& error) {
        reduction_.skipped.push_back({files[i], error.what()});
        continue;
      }
      const Outcome outcome = Measure(bytes);
      if (IsInterrupted())
        throw Error("interrupted before every input had run; nothing is written");
      ThrowIfMisuse(outcome);
      if (outcome.failed()) {
        const std::string& message = outcome.failure.message;
        reduction_.skipped.push_back({files[i], "fails: " + message.substr(0, message.find('\n'))});
      } else {
        inputs.push_back({std::move(bytes), trap_.Reached()});
      }
    }
    return inputs;
  }

  void Own(const CoveringInput& input, int change) {
    for (const uint32_t edge : input.edges) owners_[edge] += change;
  }

  EdgeSet EdgesOnlyOf(const CoveringInput& input) const {
    EdgeSet edges = input.edges;
    std::erase_if(edges, [&](uint32_t edge) { return owners_[edge] > 1; });
    return edges;
  }

  // The last chosen go first, since they add the least.
  void DropNeedless(std::vector<CoveringInput>& inputs) {
    for (size_t i = inputs.size(); i-- > 0;) {
      if (!EdgesOnlyOf(inputs[i]).empty()) continue;
      Own(inputs[i], -1);
      inputs.erase(inputs.begin() + static_cast<ptrdiff_t>(i));
    }
  }

  void ShrinkAll(std::vector<CoveringInput>& inputs) {
    DropNeedless(inputs);
    const Clock::time_point end = Clock::now() + options_.shrink_time.value_or(kDefaultReduceTime);
    for (size_t i = inputs.size(); i-- > 0;) {
      SetStatus("shrinking", inputs.size() - 1 - i, inputs.size());
      const Clock::time_point now = Clock::now();
      if (now >= end || IsInterrupted()) {
        reduction_.is_finished = false;
        return;
      }
      // Most need far less than their share, so one may take several.
      const auto shares = static_cast<int64_t>(i / 4 + 1);
      ShrinkInput(inputs[i], now + (end - now) / shares);
    }
  }

  void ShrinkInput(CoveringInput& input, Clock::time_point deadline) {
    const EdgeSet duty = EdgesOnlyOf(input);
    // Attempts share a process, where they cannot reach edges that run only once.
    RunOptions run = {.time_limit = options_.time_limit};
    trap_.Arm({});
    runner_.Decode(input.bytes, run);
    const Outcome warm = runner_.Decode(input.bytes, run);
    if (warm.verdict != Verdict::kPassed || duty.empty()) return;
    run.fresh = !Includes(trap_.Reached(), duty);
    run.time_limit = std::min(run.time_limit, std::max(kLeastAttemptLimit, 10 * warm.time));

    trap_.Arm(duty);
    Outcome start = runner_.Decode(input.bytes, run);
    if (!CoverageTrap::HasSprung(start)) return;
    Gate gate(runner_, {start.failure, run}, std::move(start.recorded), deadline);
    for (uint64_t gains = UINT64_MAX; gains != gate.gains() && !gate.IsOutOfTime();) {
      gains = gate.gains();
      for (const Pass& pass : kPasses) pass.run(gate);
    }
    reduction_.is_finished &= !gate.IsOutOfTime();

    CoveringInput shrunk = {EncodeFor(runner_.property(), gate.best().view()), {}};
    if (Measure(shrunk.bytes).verdict != Verdict::kPassed) return;
    shrunk.edges = trap_.Reached();
    if (!Includes(shrunk.edges, duty)) return;
    Own(input, -1);
    input = std::move(shrunk);
    Own(input, 1);
  }

  const InvestigationOptions& options_;
  CoverageTrap trap_;
  ForkedRunner runner_;
  std::vector<int> owners_;  // For each edge: how many of the kept inputs reach it.
  Reduction reduction_;
};

}  // namespace

Reduction ReduceCorpus(const Property& property, const Listing& corpus,
                       const InvestigationOptions& options) {
  if (EdgeCounters().empty())
    throw Error("--reduce needs coverage; compile the code under test with -fsanitize=fuzzer");
  return Reducer(property, options).Run(corpus);
}

}  // namespace confute::internal
