// Tells which characters or tokens can come next at each state of a grammar.
//
// A parser that drops all other states does far less work, and takes linear time for most right
// recursion. Units that no terminal tells apart share a class, to keep the tables small.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/grammar/grammar.h"

namespace confute::internal {

class Lookahead {
 public:
  // Throws Error if the tables would be too large.
  explicit Lookahead(const Grammar& grammar);

  // `unit` is a character or the type of a token.
  uint32_t ClassOf(uint32_t unit) const {
    return unit < low_classes_.size() ? low_classes_[unit] : Search(unit);
  }
  uint32_t class_of_end() const { return static_cast<uint32_t>(bounds_.size()) + 1; }

  bool Allows(StateId state, uint32_t next) const { return Has(state, next); }
  // Whether the symbol can start with it, which for a terminal is to match it.
  bool Starts(SymbolId symbol, uint32_t next) const { return Has(state_count_ + symbol, next); }

 private:
  uint32_t Search(uint32_t unit) const;
  bool Has(size_t set, uint32_t member) const {
    return (bits_[set * words_ + member / 64] >> member % 64 & 1) != 0;
  }
  void Add(size_t set, uint32_t member) {
    bits_[set * words_ + member / 64] |= uint64_t{1} << member % 64;
  }
  void Propagate(const std::vector<std::vector<uint32_t>>& supersets);

  std::vector<uint32_t> bounds_;  // The first unit of each class but the first.
  std::array<uint32_t, 256> low_classes_ = {};
  size_t state_count_;
  size_t words_ = 0;
  std::vector<uint64_t> bits_;
};

}  // namespace confute::internal
