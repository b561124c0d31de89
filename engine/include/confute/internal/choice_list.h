// Lists the choices that would make a generator draw a given value, in the order in which it draws
// them. Spans are left out, because the generator opens them again when the choices are replayed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace confute::internal {

class ChoiceList {
 public:
  struct Choice {
    uint64_t whole = 0;
    double real = 0;
    std::string text;
  };

  ChoiceList();
  ChoiceList(ChoiceList&& other) noexcept;
  ChoiceList& operator=(ChoiceList&& other) noexcept;
  ~ChoiceList();

  // All of these return true, so that they can be chained with &&.
  bool Integer(uint64_t value);  // Also the index of an alternative.
  bool Float(double value);
  bool String(std::string_view bytes);
  // Adds a list's continue flag: true before each element, and false after the last.
  bool More(bool more) { return Integer(more ? 1 : 0); }

  // Records why the value cannot be made, as in "12 is not in [0, 9]", and returns false.
  bool Refuse(std::string_view why);
  // Puts a step such as ".port" or "[2]" before the refused value's path, and returns false.
  bool RefuseWithin(std::string_view step);

  // Says something of the value that the user should know, though it can be made.
  void Warn(std::string_view warning) { warning_ = warning; }

  // These let a generator try one alternative after another. Rewind also clears the refusal.
  size_t GetMark() const { return choices_.size(); }
  void Rewind(size_t mark);

  // Call these around each branch of a recursive value. A user's inverse function may never reach a
  // leaf, so Descend refuses the value once it is too deep.
  bool Descend();
  void Ascend() { --depth_; }

  const std::vector<Choice>& choices() const { return choices_; }
  const std::string& warning() const { return warning_; }
  const std::string& refusal() const { return refusal_; }
  const std::string& refused_path() const { return refused_path_; }

 private:
  std::vector<Choice> choices_;
  std::string warning_;
  std::string refusal_;
  std::string refused_path_;
  uint32_t depth_ = 0;
};

}  // namespace confute::internal
