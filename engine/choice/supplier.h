// A supplier gives the Chooser its values: from an input's bytes, a seed or an edited case.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "engine/choice/case.h"

namespace confute::internal {

class Supplier {
 public:
  Supplier(const Supplier&) = delete;
  Supplier& operator=(const Supplier&) = delete;
  virtual ~Supplier() = default;

  // Sets the value of a number or flag, within its constraints. Returns false when it has none to
  // give, and the choice then takes its default.
  virtual bool Choose(Node& node) = 0;

  // Writes a string of at most `out.size()` bytes and returns its size. The caller folds it into
  // the alphabet and pads it to the least size.
  virtual size_t ChooseString(const Node& node, const Alphabet& alphabet, std::span<char> out) = 0;

  // Writes the case's schedule, and returns its size.
  virtual size_t ChooseSchedule(std::span<char> out) {
    return script().schedule.copy(out.data(), out.size());
  }

  // Whether the last draw, if asked for again, could turn out differently.
  virtual bool CanRetry() = 0;

  virtual bool IsEnumerating() const { return false; }
  // See the Chooser's methods of the same names.
  virtual void NoteWastedChoice() {}
  virtual void NoteUncheckedEnum() {}

  // The input or the edited case that the choices come from, if any. An adopted harness needs its
  // bytes before it makes any choice.
  virtual std::optional<std::string_view> input() const { return std::nullopt; }
  virtual CaseView script() const { return {}; }
  // Whether the last choice was the edited case's own, and no random fill.
  virtual bool HasFollowedScript() const { return false; }

  // Called only on suppliers that follow spans. An element or alternative is chosen, then entered.
  virtual void Enter(const Node& /*span*/) {}
  virtual void Leave() {}

  bool follows_spans() const { return follows_spans_; }

  // The unread input, if numbers and flags that are in range are stored in it unchanged. The
  // chooser reads such values directly, and calls Choose only for the others.
  const char* next_byte = nullptr;
  const char* end_of_bytes = nullptr;

 protected:
  explicit Supplier(bool follows_spans) : follows_spans_(follows_spans) {}

 private:
  bool follows_spans_;
};

}  // namespace confute::internal
