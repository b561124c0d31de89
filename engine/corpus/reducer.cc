#include "engine/corpus/reducer.h"

#include <algorithm>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "engine/codec/codec.h"
#include "engine/corpus/coverage_features.h"
#include "engine/observe/coverage.h"
#include "engine/process/interrupt.h"
#include "engine/run/fixtures.h"
#include "engine/shrink/shrinker.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

constexpr Duration kDefaultReduceTime = std::chrono::seconds(60);
constexpr Duration kMinAttemptLimit = std::chrono::milliseconds(200);

// How many times originals are added back for features that the shrunk inputs lack.
constexpr int kMaxRepairs = 4;

struct CoveringInput {
  std::string bytes;
  CoverageFeatures features;
  double score = 0;
};
using Corpus = std::vector<CoveringInput>;

CoverageFeatures FeaturesOf(const Corpus& inputs) {
  std::unordered_set<uint32_t> all;
  for (const CoveringInput& input : inputs)
    all.insert(input.features.begin(), input.features.end());
  CoverageFeatures features(all.begin(), all.end());
  std::sort(features.begin(), features.end());
  return features;
}

// Greedy set cover: repeatedly takes the input that adds the most wanted features, and of those the
// shortest. An input's gain can only fall, so it is recomputed only at the top of the queue.
Corpus ChooseCover(const Corpus& all, const CoverageFeatures& wanted) {
  using Candidate = std::tuple<size_t, int64_t, size_t>;
  std::priority_queue<Candidate> queue;
  for (size_t i = 0; i < all.size(); ++i)
    queue.emplace(all[i].features.size(), -static_cast<int64_t>(all[i].bytes.size()), i);
  std::unordered_set<uint32_t> left(wanted.begin(), wanted.end());
  Corpus chosen;
  while (!queue.empty()) {
    const auto [last_gain, shortness, i] = queue.top();
    queue.pop();
    size_t gain = 0;
    for (const uint32_t feature : all[i].features) gain += left.count(feature);
    if (gain == 0) continue;
    if (gain < last_gain) {
      queue.emplace(gain, shortness, i);
      continue;
    }
    for (const uint32_t feature : all[i].features) left.erase(feature);
    chosen.push_back(all[i]);
  }
  return chosen;
}

CorpusFigures FiguresOf(const Corpus& inputs) {
  CorpusFigures figures = {.inputs = inputs.size(), .features = FeaturesOf(inputs).size()};
  for (const CoveringInput& input : inputs) figures.bytes += input.bytes.size();
  return figures;
}

// Replaces each input's features with libFuzzer's, and drops duplicates. libFuzzer loads the
// smallest inputs first, and equal sizes in any order. Each new best score is a feature, so ties
// are sorted by rising score, which reveals every feature that any order could.
void Recount(Corpus& inputs, const std::vector<std::string>& libfuzzer) {
  const auto key = [](const CoveringInput& input) {
    return std::tuple(input.bytes.size(), input.score, std::string_view(input.bytes));
  };
  std::sort(inputs.begin(), inputs.end(), [&](auto& a, auto& b) { return key(a) < key(b); });
  inputs.erase(std::unique(inputs.begin(), inputs.end(),
                           [](auto& a, auto& b) { return a.bytes == b.bytes; }),
               inputs.end());
  std::vector<std::string_view> contents;
  contents.reserve(inputs.size());
  for (const CoveringInput& input : inputs) contents.emplace_back(input.bytes);
  std::vector<CoverageFeatures> features = MeasureWithLibFuzzer(libfuzzer, contents);
  for (size_t i = 0; i < inputs.size(); ++i) inputs[i].features = std::move(features[i]);
}

// Adds originals back until libFuzzer counts all of their features, and drops redundant inputs.
Corpus KeepAllFeatures(Corpus kept, const Corpus& originals,
                       const std::vector<std::string>& libfuzzer) {
  const CoverageFeatures wanted = FeaturesOf(originals);
  const auto missing = [&](const Corpus& inputs) { return Difference(wanted, FeaturesOf(inputs)); };
  Corpus unshrunk = ChooseCover(originals, wanted);
  Recount(unshrunk, libfuzzer);
  Recount(kept, libfuzzer);
  for (int repair = 0; repair < kMaxRepairs && !missing(kept).empty(); ++repair) {
    for (CoveringInput& input : ChooseCover(originals, missing(kept)))
      kept.push_back(std::move(input));
    if (repair == 0) kept = ChooseCover(kept, wanted);
    Recount(kept, libfuzzer);
  }
  const auto cost = [&](const Corpus& inputs) {
    return std::pair(missing(inputs).size(), FiguresOf(inputs).bytes);
  };
  if (cost(unshrunk) < cost(kept)) kept = std::move(unshrunk);
  if (missing(kept).empty()) return kept;
  // The missing features are either random or depend on state left by other inputs. If the
  // originals reach them again, keep all of the originals.
  Corpus again = originals;
  Recount(again, libfuzzer);
  return FeaturesOf(again) == wanted ? again : kept;
}

// For a property that sees its raw input, a case may have the features although its bytes do not,
// and a simpler case may take more bytes. This goal also encodes such a case and runs its bytes.
class KeepsEdgesWhenEncoded final : public Goal {
 public:
  KeepsEdgesWhenEncoded(const KeepsEdges& goal, Runner& runner, RunOptions run, size_t max_size)
      : goal_(goal), runner_(runner), run_(run), max_size_(max_size) {}

  void Prepare(RunOptions& options) const override { goal_.Prepare(options); }
  bool Holds(const Outcome& outcome) const override {
    if (!goal_.Holds(outcome)) return false;
    if (!CodecOf(runner_.property()).exposes_bytes()) return true;
    const std::string bytes = EncodeFor(runner_.property(), outcome.recorded);
    return bytes.size() <= max_size_ && goal_.Holds(runner_.RunInput(bytes, run_));
  }

 private:
  const KeepsEdges& goal_;
  Runner& runner_;
  RunOptions run_;
  size_t max_size_;
};

class Reducer {
 public:
  Reducer(const Property& property, const DiagnosisOptions& options, Reduction& reduction)
      : options_(options), runner_(StartRunner(property, options.memory)), reduction_(reduction) {}

  // Files that fail or cannot be read are skipped.
  Corpus MeasureAll(const std::vector<std::string>& files,
                    const std::map<std::string, std::string>& samples) {
    Corpus inputs;
    const auto add = [&](const std::string& file, std::string bytes) {
      const Outcome outcome = Measure(bytes);
      if (IsInterrupted())
        throw Error("interrupted before every input had run; nothing is written");
      ThrowIfMisuse(outcome);
      if (outcome.failed()) {
        const std::string& message = outcome.failure.message;
        reduction_.skipped.push_back({file, "fails: " + message.substr(0, message.find('\n'))});
      } else if (!bytes.empty()) {  // libFuzzer passes over empty files.
        inputs.push_back({std::move(bytes), FeaturesOf(outcome), outcome.score});
      }
    };
    for (size_t i = 0; i < files.size(); ++i) {
      SetStatus("running", i, files.size());
      std::string bytes;
      try {
        bytes = ReadFile(files[i]);
      } catch (const Error& error) {
        reduction_.skipped.push_back({files[i], error.what()});
        continue;
      }
      add(files[i], std::move(bytes));
    }
    for (const auto& [file, input] : samples) add(file, input);
    return inputs;
  }

  Corpus Reduce(const Corpus& originals) {
    Corpus inputs = ChooseCover(originals, FeaturesOf(originals));
    for (const CoveringInput& input : inputs) UpdateOwners(input, 1);
    DropRedundant(inputs);
    ShrinkAll(inputs);
    DropRedundant(inputs);
    return inputs;
  }

 private:
  void SetStatus(std::string_view verb, size_t done, size_t count) const {
    if (options_.on_status)
      options_.on_status(Format("{} input {} of {}", verb, done + 1, count), done == 0);
  }

  // Runs in a fresh process, so that the features do not depend on earlier runs.
  Outcome Measure(std::string_view bytes) {
    return runner_->RunInput(bytes, {.time_limit = options_.time_limit,
                                     .fresh = true,
                                     .check_leaks = options_.check_leaks,
                                     .trace_features = true});
  }

  void UpdateOwners(const CoveringInput& input, int change) {
    for (const uint32_t feature : input.features) owners_[feature] += change;
  }

  CoverageFeatures UniqueFeaturesOf(const CoveringInput& input) const {
    CoverageFeatures features = input.features;
    std::erase_if(features, [&](uint32_t feature) { return owners_.at(feature) > 1; });
    return features;
  }

  // Drops inputs with no unique feature. The last chosen go first, since they add the least.
  void DropRedundant(Corpus& inputs) {
    for (size_t i = inputs.size(); i-- > 0;) {
      if (!UniqueFeaturesOf(inputs[i]).empty()) continue;
      UpdateOwners(inputs[i], -1);
      inputs.erase(inputs.begin() + static_cast<ptrdiff_t>(i));
    }
  }

  void ShrinkAll(Corpus& inputs) {
    const Clock::time_point end = Clock::now() + options_.shrink_time.value_or(kDefaultReduceTime);
    for (size_t i = inputs.size(); i-- > 0;) {
      SetStatus("shrinking", inputs.size() - 1 - i, inputs.size());
      const Clock::time_point now = Clock::now();
      if (now >= end || IsInterrupted()) {
        reduction_.is_finished = false;
        return;
      }
      // Most inputs need far less than an equal share of the time, so each may take four.
      const auto shares = static_cast<int64_t>(i / 4 + 1);
      ShrinkInput(inputs[i], now + (end - now) / shares);
    }
  }

  void ShrinkInput(CoveringInput& input, Clock::time_point deadline) {
    const CoverageFeatures unique = UniqueFeaturesOf(input);
    const KeepsEdges goal(unique);
    RunOptions run = {.time_limit = options_.time_limit, .trace_features = true};
    runner_->RunInput(input.bytes, run);
    const Outcome warm = runner_->RunInput(input.bytes, run);
    if (warm.verdict != Verdict::kPassed || unique.empty()) return;
    // An edge that runs only once in a process can be kept only if each attempt has a fresh one.
    run.fresh = !goal.Holds(warm);
    run.time_limit = std::min(run.time_limit, std::max(kMinAttemptLimit, 10 * warm.time));
    Outcome start = runner_->RunInput(input.bytes, run);
    if (!goal.Holds(start)) return;

    Runner* const runners[] = {runner_.get()};
    const KeepsEdgesWhenEncoded encoded_goal(goal, *runner_, run, input.bytes.size());
    const Shrunk result = Shrink(runners, encoded_goal, std::move(start.recorded), {run},
                                 {.max_time = deadline - Clock::now(), .use_redraws = false});
    reduction_.is_finished &= result.is_finished;

    std::string bytes = EncodeFor(runner_->property(), result.best);
    if (bytes.empty()) return;
    const Outcome outcome = Measure(bytes);
    if (!goal.Holds(outcome)) return;
    UpdateOwners(input, -1);
    input = {std::move(bytes), FeaturesOf(outcome), outcome.score};
    UpdateOwners(input, 1);
  }

  const DiagnosisOptions& options_;
  std::unique_ptr<Runner> runner_;
  Reduction& reduction_;
  std::unordered_map<uint32_t, int> owners_;  // For each feature: how many kept inputs have it.
};

}  // namespace

Reduction ReduceCorpus(const Property& property, const Listing& corpus,
                       const std::map<std::string, std::string>& samples,
                       const DiagnosisOptions& options, const std::vector<std::string>& libfuzzer) {
  if (EdgeCounters().empty())
    throw Error("--reduce needs coverage; compile the code under test with -fsanitize=fuzzer");
  Reduction reduction;
  reduction.skipped = corpus.unreadable;
  Corpus originals;
  Corpus kept;
  {
    Reducer reducer(property, options, reduction);
    originals = reducer.MeasureAll(corpus.files, samples);
    kept = reducer.Reduce(originals);
  }
  reduction.before = FiguresOf(originals);
  if (!libfuzzer.empty()) {
    if (options.on_status) options.on_status("counting features with libFuzzer", true);
    TearDownFixtures();  // libFuzzer's process sets up its own.
    Recount(originals, libfuzzer);
    reduction.before.features = FeaturesOf(originals).size();
    kept = KeepAllFeatures(std::move(kept), originals, libfuzzer);
  }
  reduction.after = FiguresOf(kept);
  for (CoveringInput& input : kept) reduction.inputs.push_back(std::move(input.bytes));
  return reduction;
}

}  // namespace confute::internal
