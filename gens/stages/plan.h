// Holds a pipeline with its types erased. Its scripts are graphs of shared, immutable nodes.
#pragma once

#include <confute/stages.h>

#include <any>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace confute::internal {

struct ScriptNode {
  enum class Form : uint8_t { kEvent, kAnyEvent, kSequence, kAlternative, kRepeat };

  Form form;
  std::vector<SharedScript> children{};

  const EventKind* kind = nullptr;
  std::any prototype{};
  FieldMask free_fields = 0;

  SizeRange count{};  // Of a repeat.

  // The number of events in its longest run, where an empty part counts as one. It is a double
  // because nested repeats can overflow any integer.
  double length = 1;
  uint32_t depth = 1;
  std::vector<const EventKind*> kinds{};  // Every kind of event that it names.
};

// Says which limit the script exceeds, or returns an empty string.
std::string CheckLimits(const ScriptNode& script);

// Returns text such as "1,000" or "about 1e+30".
std::string FormatCount(double count);

struct Stage {
  std::string name;
  StageModel model;
  SharedScript script;
  StageOptions options;
  std::vector<Conversion> conversions{};

  const StateKind& result() const {
    return conversions.empty() ? *model.state : *conversions.back().to;
  }
  void Convert(std::any& state) const;
};

struct Plan {
  const StateKind* initial_kind;
  std::any initial;
  std::vector<Stage> stages{};

  const StateKind& result() const {
    return stages.empty() ? *initial_kind : stages.back().result();
  }
};

// Says why the stage cannot be added to the plan, or returns an empty string.
std::string CheckStage(const Plan& plan, const Stage& stage);

// Runs a stage as a generator. An invalid event is left out, so that the rest keep their meaning
// when an earlier one is deleted. In a trace, a `heading` replaces the stage's name.
void DrawStage(const Stage& stage, Source& source, std::any& state, std::string_view heading = {});

struct Rejection {
  const EventKind* event;
  Refusal refusal;

  // Returns text such as "Add's precondition: the level is taken".
  std::string Describe() const;
};

// Runs a stage for a suite, and stops at the first invalid event. A random choice that led to one
// is first retried a few times.
std::optional<Rejection> TryStage(const Stage& stage, Source& source, std::any& state);

}  // namespace confute::internal
