// Streams a pipeline's cases depth first, so that only one state of each stage is held at a time.

#include <confute/stages.h>

#include <algorithm>
#include <any>
#include <cstdint>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "engine/choice/case.h"
#include "engine/choice/case_enumerator.h"
#include "engine/choice/random_supplier.h"
#include "engine/choice/supplier.h"
#include "engine/observe/coverage.h"
#include "engine/run/execution.h"
#include "engine/support/attributes.h"
#include "engine/support/format.h"
#include "engine/support/mapping.h"
#include "engine/support/random.h"
#include "gens/stages/plan.h"
#include "gens/stages/seen_states.h"

namespace confute {
namespace internal {
namespace {

// Stands for the event when an assumption or a generator's filter rejected the case.
constexpr EventKind kNoEvent = {};

uint64_t MaxTried(const StageOptions& options) {
  if (options.max_tried > 0) return options.max_tried;
  if (options.sample > 0) return std::min(options.sample, UINT64_MAX / 100) * 100;
  return options.per_region > 0 ? 1000 : 1'000'000;
}

// The counters are only read, since a fuzzer may be using them.
CONFUTE_UNCHECKED uint64_t SignatureOfCoverageSince(std::span<const uint8_t> before) {
  const uint8_t* const now = EdgeCounters().data();
  uint64_t signature = 0;
  for (size_t edge = 0; edge < before.size(); ++edge) {
    if (now[edge] != before.data()[edge]) signature = Combine(signature, edge);
  }
  return signature;
}

// Finds the cases that a suite keeps of one stage.
class StageSearch {
 public:
  // Takes a case, and returns whether it wants more.
  using Sink = absl::FunctionRef<bool(std::any&&)>;

  // Searches may share a buffer, since none draws while it calls its sink.
  StageSearch(const Stage& stage, const SuiteOptions& options, CaseBuffer& buffer)
      : stage_(stage),
        buffer_(buffer),
        seeds_(HashBytes(stage.name, options.seed)),
        max_tried_(MaxTried(stage.options)),
        max_kept_(stage.options.sample > 0 ? std::min(stage.options.sample, stage.options.max_kept)
                                           : stage.options.max_kept),
        seen_(options.remembered_states),
        counts_{.name = stage.name} {}

  // Passes the cases kept for this input to the sink, and returns whether it wants more. Regions
  // are sampled unless enumeration can finish, since its first cases are simple and cover few
  // regions.
  bool Expand(const std::any& input, Sink sink) {
    ++counts_.inputs;
    Expansion expansion = {input, sink};
    if (stage_.options.sample > 0 ||
        (stage_.options.per_region > 0 && !IsFewEnoughToEnumerate(input))) {
      counts_.is_finished = false;
      Sample(expansion);
    } else {
      counts_.is_finished &= Enumerate(expansion);
    }
    return expansion.wants_more;
  }

  const StageCounts& counts() const { return counts_; }
  // Names the rule that rejected the most cases.
  std::string WhyNothingKept() const {
    // Groups and orders them by text, since addresses differ from run to run.
    std::map<std::string, uint64_t> rules;
    for (const auto& [key, count] : rejections_) {
      const auto [event, rule, reason] = key;
      rules[event == &kNoEvent ? rule : Rejection{event, {rule, reason}}.Describe()] += count;
    }
    const auto worst =
        std::max_element(rules.begin(), rules.end(),
                         [](const auto& a, const auto& b) { return a.second < b.second; });
    if (worst == rules.end())
      return Format("stage '{}' kept no case, as it tried none", stage_.name);
    return Format("stage '{}' kept no case; {} of the {} tried fell to {}", stage_.name,
                  worst->second, counts_.tried, worst->first);
  }

 private:
  // The search from one input.
  struct Expansion {
    const std::any& input;
    Sink sink;
    uint64_t tried = 0;
    uint64_t kept = 0;
    bool wants_more = true;
    absl::flat_hash_map<uint64_t, uint64_t> kept_in_region{};
  };

  bool HasRoom(const Expansion& expansion) const {
    return expansion.wants_more && expansion.tried < max_tried_ && expansion.kept < max_kept_;
  }

  bool IsFewEnoughToEnumerate(const std::any& input) {
    const Mapping<CaseEnumerator> enumerator;
    for (uint64_t tried = 0; enumerator->Advance(); ++tried) {
      if (tried + enumerator->waiting() >= max_tried_) return false;
      EnumeratingSupplier supplier(*enumerator);
      std::any state = input;
      Draw(supplier, state);
    }
    return true;
  }

  // Returns whether it tried every case.
  bool Enumerate(Expansion& expansion) {
    const Mapping<CaseEnumerator> enumerator;
    while (enumerator->Advance()) {
      if (!HasRoom(expansion)) return false;
      EnumeratingSupplier supplier(*enumerator);
      TryCase(supplier, expansion);
    }
    return enumerator->gap() == CaseEnumerator::Gap::kNone;
  }

  void Sample(Expansion& expansion) {
    const RandomStyle style = {
        .scale = std::max(RandomStyle().scale, static_cast<uint32_t>(stage_.script->length))};
    while (HasRoom(expansion)) {
      RandomSupplier supplier(seeds_.Next(), style);
      TryCase(supplier, expansion);
    }
  }

  std::optional<Rejection> Draw(Supplier& supplier, std::any& state) {
    Chooser chooser(buffer_, supplier);
    std::optional<Rejection> rejection;
    DrawSeparately(chooser, [&] {
      Source source(chooser);
      rejection = TryStage(stage_, source, state);
    });
    if (chooser.status() == DrawStatus::kValid) return rejection;
    const bool is_repeat = chooser.status() == DrawStatus::kCutShort;
    return Rejection{&kNoEvent,
                     {is_repeat ? "a generator repeats itself" : chooser.reject_reason()}};
  }

  void TryCase(Supplier& supplier, Expansion& expansion) {
    ++expansion.tried;
    ++counts_.tried;
    const uint64_t per_region = stage_.options.per_region;
    std::any state = expansion.input;
    if (per_region > 0) earlier_coverage_.assign(EdgeCounters().begin(), EdgeCounters().end());
    if (const std::optional<Rejection> rejection = Draw(supplier, state)) {
      ++counts_.invalid;
      ++rejections_[{rejection->event, rejection->refusal.rule, rejection->refusal.reason}];
      return;
    }
    const auto own_region = per_region > 0 ? stage_.model.state->region(state) : std::nullopt;
    stage_.Convert(state);
    const uint64_t region = per_region > 0 ? RegionOf(state, own_region) : 0;

    const std::optional<uint64_t> fingerprint = stage_.result().fingerprint(state);
    if (fingerprint && seen_.Contains(*fingerprint)) {
      ++counts_.duplicate;
    } else if (per_region > 0 && expansion.kept_in_region[region]++ >= per_region) {
      ++counts_.surplus;
    } else {
      if (fingerprint) seen_.Insert(*fingerprint);
      ++expansion.kept;
      ++counts_.kept;
      expansion.wants_more = expansion.sink(std::move(state));
    }
  }

  uint64_t RegionOf(const std::any& result, std::optional<uint64_t> before_conversion) const {
    if (const std::optional<uint64_t> region = stage_.result().region(result)) return *region;
    if (before_conversion) return *before_conversion;
    if (earlier_coverage_.empty()) {
      ReportMisuse(Format(
          "stage '{}' keeps cases for each region, so {} needs a member Region(), or else the "
          "program needs -fsanitize=fuzzer-no-link for regions of equal coverage",
          stage_.name, stage_.result().name));
    }
    return SignatureOfCoverageSince(earlier_coverage_);
  }

  const Stage& stage_;
  CaseBuffer& buffer_;
  Random seeds_;
  uint64_t max_tried_;
  uint64_t max_kept_;
  SeenStates seen_;
  StageCounts counts_;
  std::vector<uint8_t> earlier_coverage_;
  std::map<std::tuple<const EventKind*, const char*, const char*>, uint64_t> rejections_;
};

bool Stream(std::span<StageSearch> searches, std::any&& state, StageSearch::Sink sink) {
  if (searches.empty()) return sink(std::move(state));
  return searches.front().Expand(
      state, [&](std::any&& next) { return Stream(searches.subspan(1), std::move(next), sink); });
}

}  // namespace

SuiteReport GenerateSuite(const Plan& plan, const SuiteOptions& options,
                          const std::function<void(std::any&&)>& sink) {
  const Mapping<CaseBuffer> buffer;
  std::vector<StageSearch> searches;
  searches.reserve(plan.stages.size());
  for (const Stage& stage : plan.stages) searches.emplace_back(stage, options, *buffer);

  uint64_t cases = 0;
  if (options.max_cases > 0) {
    Stream(searches, std::any(plan.initial), [&](std::any&& result) {
      sink(std::move(result));
      return ++cases < options.max_cases;
    });
  }

  SuiteReport report;
  for (const StageSearch& search : searches) {
    StageCounts& counts = report.stages.emplace_back(search.counts());
    counts.is_finished &= counts.inputs > 0;
    if (counts.inputs > 0 && counts.kept == 0) report.error = search.WhyNothingKept();
  }
  return report;
}

}  // namespace internal

std::ostream& operator<<(std::ostream& stream, const SuiteReport& report) {
  size_t width = std::string_view("stage").size();
  for (const StageCounts& stage : report.stages) width = std::max(width, stage.name.size());
  const auto write_row = [&](std::string_view name, const auto&... cells) {
    stream << internal::Format("{:<{}}", name, width);
    (stream << ... << internal::Format(" {:>9}", cells)) << '\n';
  };
  write_row("stage", "inputs", "tried", "invalid", "duplicate", "surplus", "kept", "finished");
  for (const StageCounts& stage : report.stages) {
    write_row(stage.name, stage.inputs, stage.tried, stage.invalid, stage.duplicate, stage.surplus,
              stage.kept, stage.is_finished ? "yes" : "no");
  }
  if (!report) stream << report.error << '\n';
  return stream;
}

}  // namespace confute
