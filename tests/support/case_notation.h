// Writes and reads a case as a line of text, so that a test can state its choices:
//
//   -3 "text"      an integer and a string, which has no escapes
//   [1 2, 3 4]     a list of two elements, with two draws in each
//   (1 2)          a group
//   2(5)           the alternative with index 2, and its draws if it has any
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

#include "engine/choice/supplier.h"
#include "engine/choice/tree.h"

namespace confute::internal {

// The children of `parent`.
inline std::string NotationOf(const Tree& tree, NodeId parent = kNoNode) {
  std::string text;
  for (const NodeId id : tree.Children(parent)) {
    const Node& node = tree[id];
    const std::string inner = NotationOf(tree, id);
    if (!text.empty()) text += node.kind == Kind::kElement ? ", " : " ";
    if (node.IsWhole()) text += std::to_string(static_cast<int64_t>(node.value));
    if (node.kind == Kind::kString) {
      text += '"' + std::string(tree.TextOf(id)) + '"';
    } else if (node.kind == Kind::kList) {
      text += '[' + inner + ']';
    } else if (node.kind == Kind::kElement) {
      text += inner;
    } else if (node.extent > 0) {
      text += '(' + inner + ')';
    }
  }
  return text;
}

// Gives a property the choices in a text. The generators make the spans, so it skips parentheses.
class NotationSupplier final : public Supplier {
 public:
  explicit NotationSupplier(std::string_view text)
      : Supplier(/*follows_spans=*/false), text_(text) {}

  bool Choose(Node& node) override {
    if (node.kind == Kind::kElement) {
      const bool is_end = Take("[]") || Take("]");
      node.value = is_end ? node.lo : node.hi;
      return is_end || Take("[") || Take(",");
    }
    SkipSeparators();
    int64_t value = 0;
    const auto [end, error] = std::from_chars(text_.data(), text_.data() + text_.size(), value);
    text_.remove_prefix(end - text_.data());
    node.value = value;
    return error == std::errc();
  }

  size_t ChooseString(const Node& /*node*/, const Alphabet& /*alphabet*/,
                      std::span<char> out) override {
    if (!Take("\"")) return 0;
    const std::string_view content = text_.substr(0, text_.find('"'));
    text_.remove_prefix(content.size());
    Take("\"");
    return content.copy(out.data(), out.size());
  }

  bool CanRetry() override { return false; }

 private:
  void SkipSeparators() {
    text_.remove_prefix(std::min(text_.find_first_not_of(" ()"), text_.size()));
  }

  bool Take(std::string_view token) {
    SkipSeparators();
    if (!text_.starts_with(token)) return false;
    text_.remove_prefix(token.size());
    return true;
  }

  std::string_view text_;
};

}  // namespace confute::internal
