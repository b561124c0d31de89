// String choices: their alphabets, and the order of their bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engine/choice/node.h"

namespace confute::internal {

// Characters rank digits, lower case, upper case, other printable ASCII, then the rest by code.
// Bytes rank by value.
uint8_t ByteRank(const Node& node, uint8_t byte);
uint8_t ByteOfRank(const Node& node, uint8_t rank);

// The alphabet's bytes, simplest first.
std::string RankedAlphabet(const Node& node, const Alphabet& alphabet);
char SimplestByte(const Node& node, const Alphabet& alphabet);

// Maps any byte to one in the alphabet, those in it to themselves, and zero to the simplest.
void FoldBytes(const Node& node, const Alphabet& alphabet, std::span<char> bytes);

}  // namespace confute::internal
