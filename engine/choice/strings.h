// Defines the alphabets of string choices, and the order of their bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engine/choice/node.h"

namespace confute::internal {

// Characters are ranked as digits, lower case, upper case, other printable ASCII, and then the rest
// by code. Bytes are ranked by value.
uint8_t ByteRank(const Node& node, uint8_t byte);
uint8_t ByteOfRank(const Node& node, uint8_t rank);

// The alphabet's bytes, simplest first.
std::string RankedAlphabet(const Node& node, const Alphabet& alphabet);
char SimplestByte(const Node& node, const Alphabet& alphabet);

// Maps each byte that is outside the alphabet into it. Zero becomes the simplest byte.
void FoldBytes(const Node& node, const Alphabet& alphabet, std::span<char> bytes);

}  // namespace confute::internal
