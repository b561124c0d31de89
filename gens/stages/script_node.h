// A script as a graph of shared, unchanging nodes.
#pragma once

#include <confute/script.h>

#include <any>
#include <cstdint>
#include <string>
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

}  // namespace confute::internal
