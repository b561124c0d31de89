// What each byte of one string means to a failure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/choice/node.h"

namespace confute::internal {

struct ByteSpan {
  uint32_t begin;
  uint32_t end;

  bool operator==(const ByteSpan&) const = default;
};

// Each claim is about a change to these bytes alone, with the checksums of them kept right.
enum class ByteRole : uint8_t {
  kUntested,
  kExact,   // No other value of any one of them fails in the same way.
  kVaries,  // Some other values do.
  kFree,    // Every value tried does, also when all free bytes change at once.
  kLength,
  kChecksum,
};

struct MarkedSpan {
  ByteSpan span;
  ByteRole role;
  // What a length counts, if that is known, or the bytes that a checksum was seen to depend on.
  std::vector<ByteSpan> of = {};
};

struct ByteMap {
  std::string bytes;
  std::vector<MarkedSpan> spans;  // In order, and with no gaps.
  // Of the strings that pass and differ in one byte, the one whose run is most like the failing
  // one.
  std::optional<std::string> nearest_passing;
  // The other values of the case that hold a checksum of this string, and so were changed with it.
  std::vector<NodeId> outside_checksums = {};
};

class Experiments;

// The map that some feature has made of this string, if any. See features/feature.h.
std::optional<ByteMap> ByteMapOfFeatures(Experiments& experiments, NodeId string);

}  // namespace confute::internal
