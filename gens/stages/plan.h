// A pipeline with its types erased.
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

  // The events of its longest run, where an empty part counts as one. It may pass any integer.
  double length = 1;
  uint32_t depth = 1;
  std::vector<const EventKind*> kinds{};  // All that it names.
};

// Says which limit the script is past, or nothing.
std::string CheckLimits(const ScriptNode& script);

// "1,000", or "about 1e+30".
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

// Says why the stage cannot come next, or nothing.
std::string CheckStage(const Plan& plan, const Stage& stage);

// As a generator. An event that is not valid is left out, so that the rest keep their meaning
// when an earlier one is deleted. In a trace, a `heading` takes the place of the stage's name.
void DrawStage(const Stage& stage, Source& source, std::any& state, std::string_view heading = {});

struct Rejection {
  const EventKind* event;
  Refusal refusal;

  // "Add's precondition: the level is taken".
  std::string Describe() const;
};

// As a candidate for a suite, which an invalid event ends. Random choices get a few more tries.
std::optional<Rejection> TryStage(const Stage& stage, Source& source, std::any& state);

}  // namespace confute::internal
