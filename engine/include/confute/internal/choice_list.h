// The choices that would make a generator draw a given value, in the order in which it draws them.
// Spans are left out: the generator makes those itself when the choices are read back to it.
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
  // True before each element of a list, and false after the last.
  bool More(bool more) { return Integer(more ? 1 : 0); }

  // Returns false. `why` is a clause such as "12 is not in [0, 9]".
  bool Refuse(std::string_view why);
  // Returns false, having put a step such as ".port" or "[2]" before the refused value's path.
  bool RefuseWithin(std::string_view step);

  // For trying one alternative after another. Rewinding also forgets a refusal.
  size_t GetMark() const { return choices_.size(); }
  void Rewind(size_t mark);

  // Around each branch of a recursive value, whose inverse may never reach a leaf. Descend refuses
  // the value when it is too deep.
  bool Descend();
  void Ascend() { --depth_; }

  const std::vector<Choice>& choices() const { return choices_; }
  const std::string& refusal() const { return refusal_; }
  const std::string& refused_path() const { return refused_path_; }

 private:
  std::vector<Choice> choices_;
  std::string refusal_;
  std::string refused_path_;
  uint32_t depth_ = 0;
};

}  // namespace confute::internal
