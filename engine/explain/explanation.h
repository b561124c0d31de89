// The explainer's result: which parts of a shrunk case matter to its failure.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "engine/choice/node.h"
#include "engine/explain/byte_map.h"
#include "engine/explain/sentence_pattern.h"
#include "engine/explain/suspect_lines.h"
#include "engine/failure/stack.h"
#include "engine/shrink/failing_case.h"

namespace confute::internal {

// A range of values of one number, with both ends included.
struct ValueRange {
  uint64_t lo;
  uint64_t hi;
};

// The end of a string that does not matter, though its start or its size does.
struct FreeTail {
  uint32_t start;  // The bytes from here on do not matter.
  bool any_size;   // Whether their number does not matter either.
};

// What was found by varying one value and keeping all others.
struct Note {
  bool is_free = false;  // Every other value tried failed in the same way.
  std::optional<ValueRange> failing_range;
  std::optional<FreeTail> free_tail;
  NodeId must_equal = kNoNode;
};

// What happens when all free values change at once.
enum class Together : uint8_t {
  kUntested,  // Fewer than two values are free.
  kAlwaysFails,
  kSometimesPasses,
};

struct Explanation {
  std::map<NodeId, Note> notes;
  std::map<NodeId, ByteMap> byte_maps;
  std::map<NodeId, SentencePattern> patterns;
  Together together = Together::kUntested;
  // Reached by every failing run, and by no passing one.
  std::vector<Frame> suspicious_lines;
  RunCounts suspicious_runs;  // How many runs those lines were derived from.
  EdgeSet reached_by_every_failing;
  EdgeSet reached_by_any_passing;
  bool is_complete = true;  // False if the budget ran out before every value was varied.
  // Failures with other ids, which shrinking or a variant ran into.
  FailingCases other_failures;
};

}  // namespace confute::internal
