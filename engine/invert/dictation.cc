#include <confute/internal/dictation.h>

#include "engine/support/limits.h"

namespace confute::internal {

Dictation::Dictation() = default;
Dictation::Dictation(Dictation&& other) noexcept = default;
Dictation& Dictation::operator=(Dictation&& other) noexcept = default;
Dictation::~Dictation() = default;

bool Dictation::Integer(uint64_t value) {
  choices_.emplace_back().whole = value;
  return true;
}

bool Dictation::Float(double value) {
  choices_.emplace_back().real = value;
  return true;
}

bool Dictation::String(std::string_view bytes) {
  choices_.emplace_back().text = bytes;
  return true;
}

bool Dictation::Refuse(std::string_view why) {
  refusal_ = why;
  refused_path_.clear();
  return false;
}

bool Dictation::RefuseWithin(std::string_view step) {
  refused_path_.insert(0, step);
  return false;
}

bool Dictation::Descend() {
  if (depth_ == kMaxSpanDepth / 2) return Refuse("it is nested too deeply");
  ++depth_;
  return true;
}

void Dictation::Rewind(size_t mark) {
  choices_.resize(mark);
  Refuse("");
}

}  // namespace confute::internal
