#include <confute/internal/choice_list.h>

#include "engine/support/limits.h"

namespace confute::internal {

ChoiceList::ChoiceList() = default;
ChoiceList::ChoiceList(ChoiceList&& other) noexcept = default;
ChoiceList& ChoiceList::operator=(ChoiceList&& other) noexcept = default;
ChoiceList::~ChoiceList() = default;

bool ChoiceList::Integer(uint64_t value) {
  choices_.emplace_back().whole = value;
  return true;
}

bool ChoiceList::Float(double value) {
  choices_.emplace_back().real = value;
  return true;
}

bool ChoiceList::String(std::string_view bytes) {
  choices_.emplace_back().text = bytes;
  return true;
}

bool ChoiceList::Refuse(std::string_view why) {
  refusal_ = why;
  refused_path_.clear();
  return false;
}

bool ChoiceList::RefuseWithin(std::string_view step) {
  refused_path_.insert(0, step);
  return false;
}

bool ChoiceList::Descend() {
  if (depth_ == kMaxSpanDepth / 2) return Refuse("it is nested too deeply");
  ++depth_;
  return true;
}

void ChoiceList::Rewind(size_t mark) {
  choices_.resize(mark);
  Refuse("");
}

}  // namespace confute::internal
