// Finds the cases that a suite keeps of one stage.
#pragma once

#include <any>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "engine/choice/case.h"
#include "engine/choice/supplier.h"
#include "engine/support/random.h"
#include "gens/stages/plan.h"
#include "gens/stages/seen_states.h"
#include "gens/stages/walk.h"

namespace confute::internal {

class StageSearch {
 public:
  // Takes a case, and returns whether it wants more.
  using Sink = absl::FunctionRef<bool(std::any&&)>;

  // Searches may share a tape, since none draws while it calls its sink.
  StageSearch(const Stage& stage, const SuiteOptions& options, Tape& tape);

  // Returns false if the sink has had enough.
  bool Expand(const std::any& input, Sink sink);

  const StageCounts& counts() const { return counts_; }
  // For a stage that kept nothing.
  std::string WhyNothingKept() const;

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

  bool HasRoom(const Expansion& expansion) const;
  bool IsFewEnoughToEnumerate(const std::any& input);
  // Returns whether it finished.
  bool Enumerate(Expansion& expansion);
  void Sample(Expansion& expansion);
  std::optional<Rejection> Draw(Supplier& supplier, std::any& state);
  void TryCase(Supplier& supplier, Expansion& expansion);
  uint64_t RegionOf(const std::any& result, std::optional<uint64_t> before_conversion) const;

  const Stage& stage_;
  Tape& tape_;
  Random seeds_;
  uint64_t max_tried_;
  uint64_t max_kept_;
  SeenStates seen_;
  StageCounts counts_;
  std::vector<uint8_t> earlier_coverage_;
  std::map<std::tuple<const EventKind*, const char*, const char*>, uint64_t> rejections_;
};

}  // namespace confute::internal
