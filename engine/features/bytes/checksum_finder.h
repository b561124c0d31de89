// Finds the checksums of one failing case, by changing its bytes one at a time.
//
// Some bytes are a checksum if the program compares them with a value that it computes from at
// least two others, and is content once that value is written there.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/choice/tree.h"
#include "engine/features/bytes/checksum_repair.h"

namespace confute::internal {

struct Checksum {
  uintptr_t site = 0;
  NodeId node = kNoNode;
  ByteRange range;              // Empty if the node is an integer.
  std::vector<size_t> sources;  // The changed bytes that it depends on, in the order given.
};

// Runs a case, or returns null if time is up. The log lasts until the next call.
using LoggedRun = absl::FunctionRef<const ComparisonLog*(CaseView)>;

// Changes the bytes of `string` at these positions.
std::vector<Checksum> FindChecksums(const Tree& tree, NodeId string,
                                    std::span<const size_t> positions, LoggedRun run);

// The string with another byte of its alphabet at `at`.
std::string WithByteChanged(const Tree& tree, NodeId string, size_t at);

}  // namespace confute::internal
