// Supplies the choices of a ChoiceList, in order.
#pragma once

#include <confute/internal/choice_list.h>

#include <utility>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/supplier.h"

namespace confute::internal {

class ChoiceListSupplier final : public Supplier {
 public:
  explicit ChoiceListSupplier(const ChoiceList& choices, size_t first = 0)
      : Supplier(/*follows_spans=*/false), rest_(std::span(choices.choices()).subspan(first)) {}

  bool Choose(Node& node) override {
    if (rest_.empty()) return false;
    const ChoiceList::Choice& choice = Take();
    node.value = node.kind == Kind::kFloat ? NearestFloat(node, choice.real) : choice.whole;
    const bool is_allowed = node.kind == Kind::kFloat || InRange(node, node.value);
    was_out_of_range_ |= !is_allowed;
    return is_allowed;
  }

  size_t ChooseString(const Node& /*node*/, const Alphabet& /*alphabet*/,
                      std::span<char> out) override {
    return rest_.empty() ? 0 : Take().text.copy(out.data(), out.size());
  }

  bool CanRetry() override { return false; }

  // Whether every choice was asked for, and allowed.
  bool was_followed() const { return rest_.empty() && !was_out_of_range_; }

 private:
  const ChoiceList::Choice& Take() { return std::exchange(rest_, rest_.subspan(1)).front(); }

  std::span<const ChoiceList::Choice> rest_;
  bool was_out_of_range_ = false;
};

}  // namespace confute::internal
