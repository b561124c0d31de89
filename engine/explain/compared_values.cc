#include "engine/explain/compared_values.h"

#include <algorithm>

#include "engine/choice/edit.h"
#include "engine/choice/integers.h"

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

ComparedValues::ComparedValues(Runner& runner, const RunOptions& options, const Tree& failing,
                               const ComparisonLog& log)
    : runner_(runner),
      options_(options),
      tree_(failing),
      log_(std::make_unique<ComparisonLog>(log)) {}

std::vector<uint64_t> ComparedValues::Numbers(NodeId id) const {
  const Node& node = tree_[id];
  std::vector<uint64_t> compared;
  if (node.kind != Kind::kInteger && node.kind != Kind::kString) return compared;
  const uint64_t own = node.kind == Kind::kString ? node.text_size() : node.value;
  for (size_t i = 0; i < log_->site_count(); ++i) {
    const ComparisonSite& site = log_->site(i);
    const auto consider = [&](uint64_t have, uint64_t want) {
      const uint64_t value = node.Has(kSigned) ? SignExtend(want, site.width) : want;
      const bool is_new =
          value != own && std::find(compared.begin(), compared.end(), value) == compared.end();
      if (Truncate(have ^ own, site.width) == 0 && InRange(node, value) && is_new &&
          compared.size() < kMaxComparedValues) {
        compared.push_back(value);
      }
    };
    for (const Operands operands : site.operands()) {
      consider(operands.right, operands.left);
      if (!site.left_is_constant) consider(operands.left, operands.right);
      for (const uint64_t label : site.labels()) consider(operands.right, label);
    }
  }
  return compared;
}

std::vector<std::string> ComparedValues::Texts(NodeId id) const {
  std::vector<std::string> compared;
  if (tree_[id].kind != Kind::kString) return compared;
  CollectWords(*log_, tree_.TextOf(id), compared);

  // A string is compared with a word only once their sizes agree. The last sizes to be compared
  // are the property's own, rather than its library's.
  std::vector<uint64_t> sizes = Numbers(id);
  std::erase_if(sizes, [](uint64_t size) { return size > kLargestComparedSize; });
  for (const uint64_t size : std::span(sizes).last(std::min(sizes.size(), kMaxComparedSizes))) {
    std::string resized(tree_.TextOf(id));
    resized.resize(size, '0');
    CollectWords(runner_.LogComparisons(Edit(tree_).SetText(id, resized).Build(), options_),
                 resized, compared);
    compared.push_back(std::move(resized));
  }
  return compared;
}

}  // namespace confute::internal
