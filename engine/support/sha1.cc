#include "engine/support/sha1.h"

#include <bit>
#include <cstdint>

namespace confute::internal {
namespace {

using Sha1State = std::array<uint32_t, 5>;
constexpr size_t kSha1BlockSize = 64;

// FIPS 180-4, section 6.1.2.
void HashBlock(std::string_view block, Sha1State& state) {
  std::array<uint32_t, 80> words{};
  for (size_t i = 0; i < kSha1BlockSize; ++i) {
    words[i / 4] = words[i / 4] << 8 | static_cast<uint8_t>(block[i]);
  }
  for (size_t t = 16; t < words.size(); ++t) {
    words[t] = std::rotl(words[t - 3] ^ words[t - 8] ^ words[t - 14] ^ words[t - 16], 1);
  }
  Sha1State work = state;
  for (size_t t = 0; t < words.size(); ++t) {
    const auto [a, b, c, d, e] = work;
    const uint32_t round = t < 20   ? ((b & c) | (~b & d)) + 0x5A827999
                           : t < 40 ? (b ^ c ^ d) + 0x6ED9EBA1
                           : t < 60 ? ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC
                                    : (b ^ c ^ d) + 0xCA62C1D6;
    work = {std::rotl(a, 5) + round + e + words[t], a, std::rotl(b, 30), c, d};
  }
  for (size_t i = 0; i < state.size(); ++i) state[i] += work[i];
}

std::string_view HashWholeBlocks(std::string_view bytes, Sha1State& state) {
  for (; bytes.size() >= kSha1BlockSize; bytes.remove_prefix(kSha1BlockSize))
    HashBlock(bytes, state);
  return bytes;
}

}  // namespace

std::array<char, 40> Sha1Digits(std::string_view bytes) {
  Sha1State state = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
  char tail[2 * kSha1BlockSize] = {};
  size_t size = HashWholeBlocks(bytes, state).copy(tail, kSha1BlockSize);
  tail[size++] = '\x80';
  while (size % kSha1BlockSize != kSha1BlockSize - 8) ++size;
  const uint64_t bits = uint64_t{bytes.size()} * 8;
  for (int shift = 56; shift >= 0; shift -= 8) tail[size++] = static_cast<char>(bits >> shift);
  HashWholeBlocks({tail, size}, state);
  std::array<char, 40> digits{};
  for (size_t i = 0; i < digits.size(); ++i)
    digits[i] = "0123456789abcdef"[state[i / 8] >> (28 - 4 * (i % 8)) & 0xF];
  return digits;
}

std::string Sha1Hex(std::string_view bytes) {
  const std::array digits = Sha1Digits(bytes);
  return {digits.begin(), digits.end()};
}

}  // namespace confute::internal
