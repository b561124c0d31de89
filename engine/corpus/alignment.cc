#include "engine/corpus/alignment.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/functional/function_ref.h"
#include "engine/corpus/text_numbers.h"

namespace confute::internal {
namespace {

using Shape = DrawOutline::Shape;
using Indices = std::vector<size_t>;
using Pairs = std::vector<std::pair<size_t, size_t>>;

// A larger table would take too long to fill, so beyond this the two sides are paired by position.
constexpr size_t kMaxDiffCells = size_t{1} << 18;

// Finds the order-preserving pairs with the highest total score. A score of zero forbids a pair,
// and ties go to later indices.
Pairs Diff(size_t rows, size_t columns, absl::FunctionRef<int(size_t, size_t)> score) {
  Pairs pairs;
  if (rows * columns > kMaxDiffCells) {
    for (size_t i = 0; i < std::min(rows, columns); ++i) {
      if (score(i, i) > 0) pairs.emplace_back(i, i);
    }
    return pairs;
  }
  std::vector<int> table((rows + 1) * (columns + 1));
  const auto best = [&](size_t i, size_t j) -> int& { return table[i * (columns + 1) + j]; };
  for (size_t i = 0; i < rows; ++i) {
    for (size_t j = 0; j < columns; ++j)
      best(i + 1, j + 1) = std::max({best(i, j) + score(i, j), best(i, j + 1), best(i + 1, j)});
  }
  for (size_t i = rows, j = columns; i > 0 && j > 0;) {
    if (const int gain = score(i - 1, j - 1); gain > 0 && best(i, j) == best(i - 1, j - 1) + gain) {
      pairs.emplace_back(--i, --j);
    } else {
      --(best(i, j) == best(i - 1, j) ? i : j);
    }
  }
  return pairs;
}

struct SiteDraws {
  SourceCall site;
  std::string_view range;
  Indices indices;
};

// Sites come in the order of their first draws.
std::vector<SiteDraws> GroupBySite(std::span<const DrawOutline> draws) {
  std::vector<SiteDraws> sites;
  std::map<std::string_view, size_t> by_label;
  for (size_t i = 0; i < draws.size(); ++i) {
    const std::optional<SourceCall> site = ReadSourceCall(draws[i].label);
    if (!site) continue;
    const auto [known, is_new] = by_label.emplace(draws[i].label, sites.size());
    if (is_new) sites.push_back({*site, draws[i].range, {}});
    sites[known->second].indices.push_back(i);
  }
  return sites;
}

// Ignores the suffix "InRange", since an edit may add or drop a range.
std::string_view MethodOf(const SourceCall& call) {
  return call.method.substr(0, call.method.find("InRange"));
}

class Aligner {
 public:
  Aligner(std::span<const DrawOutline> now, std::span<const DrawOutline> before)
      : now_(now), before_(before), partners_(now.size(), kUnpaired), is_taken_(before.size()) {}

  Indices Run() && {
    PairByLabel();
    PairCallSites();
    PairTheRest(/*needs_both_unlabelled=*/true);
    PairTheRest(/*needs_both_unlabelled=*/false);
    return std::move(partners_);
  }

 private:
  void Pair(size_t now, size_t before) {
    partners_[now] = before;
    is_taken_[before] = true;
  }

  void PairByLabel() {
    std::map<std::string_view, Indices> unpaired;
    for (size_t j = before_.size(); j-- > 0;) {
      if (!before_[j].label.empty() && !ReadSourceCall(before_[j].label))
        unpaired[before_[j].label].push_back(j);
    }
    for (size_t i = 0; i < now_.size(); ++i) {
      const auto found = unpaired.find(now_[i].label);
      if (found == unpaired.end() || found->second.empty()) continue;
      Pair(i, found->second.back());
      found->second.pop_back();
    }
  }

  void PairCallSites() {
    std::vector<SiteDraws> now = GroupBySite(now_);
    std::vector<SiteDraws> before = GroupBySite(before_);
    const auto is_alike = [&](size_t i, size_t j) {
      return i < now.size() && j < before.size() &&
             MethodOf(now[i].site) == MethodOf(before[j].site);
    };
    const auto shift = [&](size_t i, size_t j) { return now[i].site.line - before[j].site.line; };
    // A pair scores more if its ranges agree, or its neighbours moved by the same number of lines.
    const auto score = [&](size_t i, size_t j) {
      if (!is_alike(i, j)) return 0;
      const auto moves_with = [&](size_t k, size_t l) {
        return is_alike(k, l) && shift(k, l) == shift(i, j) ? 1 : 0;
      };
      return 4 + (now[i].range == before[j].range ? 4 : 0) + moves_with(i - 1, j - 1) +
             moves_with(i + 1, j + 1);
    };
    const auto pair_draws = [&](size_t i, size_t j) {
      const Indices now_indices = std::exchange(now[i].indices, {});
      const Indices before_indices = std::exchange(before[j].indices, {});
      for (size_t k = 0; k < std::min(now_indices.size(), before_indices.size()); ++k)
        Pair(now_indices[k], before_indices[k]);
    };
    // If a method and range occur once on each side, that is the same call, however far it moved.
    std::map<std::pair<std::string_view, std::string_view>, std::pair<Indices, Indices>> kinds;
    for (size_t i = 0; i < now.size(); ++i)
      kinds[{now[i].site.method, now[i].range}].first.push_back(i);
    for (size_t j = 0; j < before.size(); ++j)
      kinds[{before[j].site.method, before[j].range}].second.push_back(j);
    for (const auto& [kind, sides] : kinds) {
      if (sides.first.size() == 1 && sides.second.size() == 1)
        pair_draws(sides.first.front(), sides.second.front());
    }
    for (const auto& [i, j] : Diff(now.size(), before.size(), score)) {
      if (!now[i].indices.empty() && !before[j].indices.empty()) pair_draws(i, j);
    }
  }

  // Works backwards so that ties go to the earliest draws, since a run may have ended early.
  void PairTheRest(bool needs_both_unlabelled) {
    Indices now;
    Indices before;
    for (size_t i = now_.size(); i-- > 0;) {
      if (partners_[i] == kUnpaired && (!needs_both_unlabelled || now_[i].label.empty()))
        now.push_back(i);
    }
    for (size_t j = before_.size(); j-- > 0;) {
      if (!is_taken_[j] && (!needs_both_unlabelled || before_[j].label.empty()))
        before.push_back(j);
    }
    const auto score = [&](size_t i, size_t j) {
      const DrawOutline& a = now_[now[i]];
      const DrawOutline& b = before_[before[j]];
      if (!a.label.empty() && !b.label.empty()) return 0;
      return a.shape == b.shape ? 3 : 1;
    };
    // Usually the shapes agree, and no table is needed.
    while (!now.empty() && !before.empty() && score(now.size() - 1, before.size() - 1) == 3) {
      Pair(now.back(), before.back());
      now.pop_back();
      before.pop_back();
    }
    for (const auto& [i, j] : Diff(now.size(), before.size(), score)) Pair(now[i], before[j]);
  }

  std::span<const DrawOutline> now_;
  std::span<const DrawOutline> before_;
  Indices partners_;
  std::vector<bool> is_taken_;
};

}  // namespace

Shape ShapeOf(const Entry& entry) {
  if (entry.form == Entry::Form::kListed) return Shape::kListed;
  if (entry.form == Entry::Form::kList) return Shape::kList;
  if (entry.form == Entry::Form::kOption || entry.form == Entry::Form::kOptional)
    return Shape::kOption;
  if (!entry.literal) return Shape::kGroup;
  if (entry.literal->is_string) return Shape::kString;
  const std::string& word = entry.literal->text;
  if (!ReadRealNumber(word)) return Shape::kListed;
  const bool is_whole = word.front() == '\'' || word.find('.') == word.npos;
  return is_whole && word.find("e+") == word.npos && ReadWholeNumber(word) ? Shape::kWhole
                                                                           : Shape::kReal;
}

Shape ShapeOf(const LabelledCase& drawn, NodeId id) {
  const Node& node = drawn.tree()[id];
  switch (node.kind) {
    case Kind::kInteger:
      return Shape::kWhole;
    case Kind::kFloat:
      return Shape::kReal;
    case Kind::kString:
      return Shape::kString;
    case Kind::kList:
      return Shape::kList;
    case Kind::kAlternative:
      return node.IsListed() ? Shape::kListed : Shape::kOption;
    default:
      const bool wraps = drawn.tree().HasOneChild(id) && drawn.LabelOf(id + 1).empty();
      return wraps ? ShapeOf(drawn, id + 1) : Shape::kGroup;
  }
}

std::vector<size_t> AlignDraws(std::span<const DrawOutline> now,
                               std::span<const DrawOutline> before) {
  return Aligner(now, before).Run();
}

}  // namespace confute::internal
