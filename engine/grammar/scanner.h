// Walks through the text of a grammar file, and reports errors with its name and the line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/grammar/syntax.h"

namespace confute::internal {

class Scanner {
 public:
  struct Position {
    size_t offset = 0;
    int line = 1;
  };

  // A byte-order mark is dropped, and every kind of line end reads as '\n'.
  explicit Scanner(const SourceFile& file);

  Position position() const { return position_; }
  void MoveTo(Position position) { position_ = position; }
  std::string Place() const;

  std::string_view rest() const { return std::string_view(text_).substr(position_.offset); }
  bool AtEnd() const { return rest().empty(); }
  char Peek() const { return AtEnd() ? '\0' : rest().front(); }
  bool PeekIsOneOf(std::string_view signs) const { return signs.find(Peek()) != signs.npos; }

  std::string_view TakeBytes(size_t count);
  char TakeByte() { return AtEnd() ? '\0' : TakeBytes(1).front(); }
  bool Take(std::string_view word);
  void Expect(std::string_view word);
  char32_t TakeCodePoint();
  // Letters, digits and any of `others`, after a letter or an underscore. It may be empty.
  std::string TakeName(std::string_view others);
  // Refuses a number that is missing or above `max`.
  uint32_t TakeNumber(int base, uint32_t max, size_t max_digits = SIZE_MAX);
  // Takes `end` too, and returns what came before it. `what` names the thing that it closes.
  std::string_view TakeUntil(std::string_view end, std::string_view what);
  // The same within one line, as code points.
  std::u32string TakeQuoted(char quote);

  // Skips white space, and comments of either form whose start is not empty.
  void SkipSpace(std::string_view line_comment, std::string_view block_comment = "");

  // Brackets are read by recursion, so their depth is limited.
  void Descend();
  void Ascend() { --depth_; }

  [[noreturn]] void Fail(std::string_view problem) const;
  [[noreturn]] void FailExpecting(std::string_view wanted) const;

 private:
  std::string name_;
  std::string text_;
  Position position_;
  uint32_t depth_ = 0;
};

}  // namespace confute::internal
