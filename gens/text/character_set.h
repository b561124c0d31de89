// A set of code points, and the choices that draw one of them.
#pragma once

#include <confute/internal/choice_list.h>
#include <confute/internal/chooser.h>

#include <vector>

namespace confute::internal {

class CharacterSet {
 public:
  struct Run {
    char32_t first;
    char32_t last;
  };

  CharacterSet() = default;
  // The runs may overlap, in any order. Surrogates are left out.
  explicit CharacterSet(std::vector<Run> runs);

  bool Has(char32_t code) const;
  bool HasAscii() const { return ascii_ != Alphabet(); }
  bool IsAscii() const { return wide_.empty(); }
  bool empty() const { return IsAscii() && !HasAscii(); }
  const Alphabet& ascii() const { return ascii_; }

  // Makes one node.
  char32_t Draw(Chooser& chooser, Tag tag) const;
  // `code` must be in the set.
  void Invert(char32_t code, ChoiceList& out) const;

 private:
  char32_t DrawAscii(Chooser& chooser, Tag tag) const;
  char32_t DrawWide(Chooser& chooser, Tag tag) const;
  // The index of the first run that does not end before `code`.
  size_t FindRun(char32_t code) const;

  Alphabet ascii_;
  // The runs beyond ASCII, in order. They are split where the encoded length changes, because the
  // engine favours the ends of a range.
  std::vector<Run> wide_;
};

}  // namespace confute::internal
