// Samples random values for single choices, preferring those that tend to find bugs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/choice/node.h"
#include "engine/support/random.h"

namespace confute::internal {

// Returns distinct allowed values of a number: its origin, its bounds and the like.
std::vector<uint64_t> NotableValues(const Node& node);

// Any allowed value of a number.
uint64_t SampleNumber(const Node& node, Random& random);
// The same, with low ranks far more likely.
uint64_t SampleSimpleNumber(const Node& node, Random& random);

// These are the strategies that SampleNumber mixes.
uint64_t SampleUniform(const Node& node, Random& random);
uint64_t SampleEdge(const Node& node, Random& random);
uint64_t SampleDecimal(const Node& node, Random& random);
// A NaN that differs from `nan` only in its payload.
uint64_t SamplePayload(const Node& node, uint64_t nan, Random& random);

// Fills `out` with bytes, which may still need folding into an alphabet.
void SampleBytes(const Node& node, std::span<char> out, Random& random);
void SampleSimpleBytes(const Node& node, std::span<char> out, Random& random);

// A schedule that is one random seed.
std::string SampleSchedule(Random& random);

}  // namespace confute::internal
