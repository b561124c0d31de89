#include "engine/choice/strings.h"

#include <array>
#include <bit>

namespace confute::internal {
namespace {

using ByteTable = std::array<uint8_t, 256>;

constexpr ByteTable kCharactersByRank = [] {
  constexpr uint8_t kRuns[][2] = {{'0', '9'}, {'a', 'z'}, {'A', 'Z'}, {' ', '~'}, {0, 255}};
  ByteTable order{};
  Alphabet placed;
  size_t count = 0;
  for (const auto& [first, last] : kRuns) {
    for (int code = first; code <= last; ++code) {
      const auto byte = static_cast<uint8_t>(code);
      if (!placed.Has(byte)) order[count++] = byte;
      placed.Add(byte);
    }
  }
  return order;
}();

constexpr ByteTable kCharacterRanks = [] {
  ByteTable ranks{};
  for (size_t rank = 0; rank < ranks.size(); ++rank) {
    ranks[kCharactersByRank[rank]] = static_cast<uint8_t>(rank);
  }
  return ranks;
}();

// `byte` is not in the alphabet.
char FoldByte(const Node& node, const Alphabet& alphabet, uint8_t byte) {
  if (byte == 0) return SimplestByte(node, alphabet);
  // The general case below gives the same for ASCII, more slowly.
  if (alphabet == Alphabet::Ascii()) return static_cast<char>(byte % 0x80);
  int size = 0;
  for (const uint64_t word : alphabet.words) size += std::popcount(word);
  // Take the member at this position, in order of code.
  int position = byte % size;
  int index = 0;
  for (; position >= std::popcount(alphabet.words[index]); ++index) {
    position -= std::popcount(alphabet.words[index]);
  }
  uint64_t word = alphabet.words[index];
  for (; position > 0; --position) word &= word - 1;
  return static_cast<char>(64 * index + std::countr_zero(word));
}

}  // namespace

uint8_t ByteRank(const Node& node, uint8_t byte) {
  return node.Has(kCharacters) ? kCharacterRanks[byte] : byte;
}

uint8_t ByteOfRank(const Node& node, uint8_t rank) {
  return node.Has(kCharacters) ? kCharactersByRank[rank] : rank;
}

std::string RankedAlphabet(const Node& node, const Alphabet& alphabet) {
  std::string ranked;
  for (int rank = 0; rank <= UINT8_MAX; ++rank) {
    const uint8_t byte = ByteOfRank(node, static_cast<uint8_t>(rank));
    if (alphabet.Has(byte)) ranked += static_cast<char>(byte);
  }
  return ranked;
}

char SimplestByte(const Node& node, const Alphabet& alphabet) {
  uint8_t rank = 0;
  while (!alphabet.Has(ByteOfRank(node, rank))) ++rank;
  return static_cast<char>(ByteOfRank(node, rank));
}

void FoldBytes(const Node& node, const Alphabet& alphabet, std::span<char> bytes) {
  if (alphabet.IsAll()) return;
  if ((alphabet.words[0] & alphabet.words[1]) == UINT64_MAX) {
    uint8_t all_bits = 0;
    for (const char byte : bytes) all_bits |= static_cast<uint8_t>(byte);
    if (all_bits < 0x80) return;
  }
  for (char& byte : bytes) {
    const auto code = static_cast<uint8_t>(byte);
    if (!alphabet.Has(code)) byte = FoldByte(node, alphabet, code);
  }
}

}  // namespace confute::internal
