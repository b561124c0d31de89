// Reads the failing run's comparisons for the values that one of its own was compared with.

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/choice/integers.h"
#include "engine/explain/other_values.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxComparedValues = 32;
constexpr size_t kMaxComparedSizes = 4;
constexpr uint64_t kLargestComparedSize = 65536;

void CollectWords(const ComparisonLog& log, std::string_view text,
                  std::vector<std::string>& words) {
  for (const TextComparison& comparison : log.texts()) {
    if (words.size() >= kMaxComparedValues) return;
    if (text.starts_with(comparison.left())) words.emplace_back(comparison.right());
    if (text.starts_with(comparison.right())) words.emplace_back(comparison.left());
  }
}

}  // namespace

std::vector<uint64_t> ComparedNumbers(const Experiments& experiments, NodeId id) {
  const Node& node = experiments.tree()[id];
  const ComparisonLog& log = experiments.failing_comparisons();
  if (node.kind != Kind::kInteger && node.kind != Kind::kString) return {};
  std::vector<uint64_t> values;
  const uint64_t own = node.kind == Kind::kString ? node.text_size() : node.value;
  for (size_t i = 0; i < log.site_count(); ++i) {
    const ComparisonSite& site = log.site(i);
    const auto consider = [&](uint64_t have, uint64_t want) {
      const uint64_t value = node.Has(kSigned) ? SignExtend(want, site.width) : want;
      const bool is_new = value != own && !absl::c_linear_search(values, value);
      if (Truncate(have ^ own, site.width) == 0 && InRange(node, value) && is_new &&
          values.size() < kMaxComparedValues) {
        values.push_back(value);
      }
    };
    for (const Operands operands : site.operands()) {
      consider(operands.right, operands.left);
      if (!site.left_is_constant) consider(operands.left, operands.right);
      for (const uint64_t label : site.labels()) consider(operands.right, label);
    }
  }
  return values;
}

std::vector<std::string> ComparedTexts(Experiments& experiments, NodeId id) {
  const Tree& tree = experiments.tree();
  if (tree[id].kind != Kind::kString) return {};
  std::vector<std::string> texts;
  CollectWords(experiments.failing_comparisons(), tree.TextOf(id), texts);

  // A string is compared with a word only if their sizes agree, so try the sizes too. The last ones
  // are likeliest to come from the property itself, and not from a library.
  std::vector<uint64_t> sizes = ComparedNumbers(experiments, id);
  std::erase_if(sizes, [](uint64_t size) { return size > kLargestComparedSize; });
  for (const uint64_t size : std::span(sizes).last(std::min(sizes.size(), kMaxComparedSizes))) {
    std::string resized(tree.TextOf(id));
    resized.resize(size, '0');
    CollectWords(experiments.ComparisonsOf(Edit(tree).SetText(id, resized)), resized, texts);
    texts.push_back(std::move(resized));
  }
  return texts;
}

}  // namespace confute::internal
