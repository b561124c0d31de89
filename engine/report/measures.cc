#include "engine/report/measures.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "engine/report/values.h"
#include "engine/support/abridge.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxMeasures = 24;
constexpr size_t kMaxCategoryBytes = 40;

// The bytes of a string, from its text in quotes, which may be in several parts.
size_t SizeOfLiteral(std::string_view text) {
  size_t size = 0;
  for (size_t at = 0; at < text.size(); at += text[at] != '\\' ? 1 : text[at + 1] == 'x' ? 4 : 2)
    size += text[at] == '"' ? 0 : 1;
  return size;
}

class Measurer {
 public:
  explicit Measurer(const PrintedCase& printed)
      : printed_(printed), tree_(printed.tree), values_(tree_.size()) {
    for (const PrintedValue& value : printed.values) values_[value.node] = &value;
  }

  std::vector<Measure> Run() {
    for (const NodeId id : tree_.Children(kNoNode)) Add(id);
    return std::move(measures_);
  }

 private:
  void Add(NodeId id) {
    if (values_[id] == nullptr || measures_.size() == kMaxMeasures) return;
    const std::string text = WithHexEscapes(values_[id]->text);
    std::vector<NodeId> parts = tree_.Children(id);
    const auto add_size = [&](size_t size) {
      measures_.push_back(
          {"size of " + PathOf(printed_, id), Format("{}", size), static_cast<double>(size)});
    };
    if (text.size() > 1 && text.starts_with('"') && text.ends_with('"'))
      return add_size(SizeOfLiteral(text));
    if (tree_[id].kind == Kind::kString) return add_size(tree_[id].text_size());
    if (tree_[id].kind == Kind::kList) return add_size(parts.size());
    if (double number = 0; absl::SimpleAtod(text, &number) && std::isfinite(number))
      return measures_.push_back({PathOf(printed_, id), text, number});
    std::erase_if(parts, [&](NodeId part) {
      return values_[part] == nullptr || values_[part]->name.empty();
    });
    if (parts.empty())
      measures_.push_back(
          {PathOf(printed_, id), StartOfLine(text, kMaxCategoryBytes, "..."), std::nullopt});
    for (const NodeId part : parts) Add(part);
  }

  const PrintedCase& printed_;
  const Tree& tree_;
  std::vector<const PrintedValue*> values_;
  std::vector<Measure> measures_;
};

}  // namespace

std::vector<Measure> MeasuresOf(const PrintedCase& printed) { return Measurer(printed).Run(); }

}  // namespace confute::internal
