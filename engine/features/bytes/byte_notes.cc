// Works out what each byte of a shrunk string means to its failure.

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/choice/integers.h"
#include "engine/choice/strings.h"
#include "engine/explain/variants.h"
#include "engine/features/bytes/bytes.h"
#include "engine/features/bytes/string_variants.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxMappedBytes = 1024;
// Where runs are slow, the explainer cannot try every value of a byte.
constexpr uint32_t kValuesOfAByte = 256;

std::vector<ByteSpan> AsSpans(std::span<const size_t> positions) {
  std::vector<ByteSpan> spans;
  for (const size_t position : positions) {
    const auto at = static_cast<uint32_t>(position);
    if (spans.empty() || spans.back().end != at) spans.push_back({at, at});
    ++spans.back().end;
  }
  return spans;
}

class ByteMapper {
 public:
  ByteMapper(Experiments& experiments, NodeId string)
      : variants_(experiments, string), text_(variants_.text()), roles_(text_.size()) {}

  ByteMap Run() {
    MarkChecksums();
    MarkFreeBytes();
    const auto may_be_size = [&](size_t at) {
      return roles_[at] == ByteRole::kUntested || roles_[at] == ByteRole::kVaries;
    };
    for (MarkedSpan& length : FindLengths(variants_, may_be_size)) Mark(std::move(length));
    for (size_t at = 0; at < text_.size(); ++at) {
      if (roles_[at] == ByteRole::kUntested) roles_[at] = TryEveryValue(at);
    }
    // A string may fail by its size alone.
    if (!nearest_passing_ && !variants_.IsOutOfBudget()) Try(text_.substr(0, text_.size() - 1), 0);
    ByteMap map = {std::string(text_), JoinSpans(), std::move(nearest_passing_)};
    for (const Checksum& sum : variants_.checksums()) {
      if (sum.node != variants_.id() && !absl::c_linear_search(map.outside_checksums, sum.node))
        map.outside_checksums.push_back(sum.node);
    }
    return map;
  }

 private:
  void Mark(MarkedSpan marked) {
    std::fill(roles_.begin() + marked.span.begin, roles_.begin() + marked.span.end, marked.role);
    fields_.emplace(marked.span.begin, std::move(marked));
  }

  void MarkChecksums() {
    for (const Checksum& sum : variants_.checksums()) {
      const auto is_untested = [](ByteRole role) { return role == ByteRole::kUntested; };
      if (sum.node != variants_.id() || !std::all_of(roles_.begin() + sum.range.begin,
                                                     roles_.begin() + sum.range.end, is_untested)) {
        continue;
      }
      Mark({{static_cast<uint32_t>(sum.range.begin), static_cast<uint32_t>(sum.range.end)},
            ByteRole::kChecksum,
            AsSpans(sum.sources)});
    }
  }

  void MarkFreeBytes() {
    std::vector<size_t> candidates;
    for (size_t at = 0; at < text_.size() && !variants_.IsOutOfBudget(); ++at) {
      if (roles_[at] != ByteRole::kUntested) continue;
      const std::string changed =
          WithByteChanged(variants_.experiments().tree(), variants_.id(), at);
      if (variants_.Run(changed) != Effect::kStillFails || WasUndone()) continue;
      roles_[at] = ByteRole::kVaries;
      candidates.push_back(at);
    }
    for (const size_t at : FindFreeBytes(variants_, std::move(candidates)))
      roles_[at] = ByteRole::kFree;
  }

  ByteRole TryEveryValue(size_t at) {
    const std::string& alphabet = variants_.alphabet();
    const size_t own = alphabet.find(text_[at]);
    std::string changed(text_);
    for (size_t step = 1; step < alphabet.size(); ++step) {
      if (variants_.IsOutOfBudget()) return ByteRole::kUntested;
      changed[at] = alphabet[(own + step) % alphabet.size()];
      if (Try(changed, at) == Effect::kStillFails && !WasUndone()) return ByteRole::kVaries;
    }
    return ByteRole::kExact;
  }

  // The run that shares the most edges with the failing one gets past all that the failure needs
  // but the last condition. Any other would only show that, say, a magic number matters.
  // Of equals, a change at a later byte wins.
  Effect Try(std::string_view text, size_t at) {
    const Effect effect = variants_.Run(text);
    const Experiments& experiments = variants_.experiments();
    // The report describes a change of bytes in place, or the loss of the last one.
    const std::string_view passing = variants_.last_text();
    if (!experiments.has_last_passed() ||
        (text.size() == text_.size() ? passing.size() != text.size() : passing != text) ||
        !DiffersOnlyWithin(experiments.tree(), std::array{variants_.id()},
                           experiments.last_recorded())) {
      return effect;
    }
    if (const std::pair nearness(variants_.CountSharedEdges(), at);
        !nearest_passing_ || nearness > best_nearness_) {
      best_nearness_ = nearness;
      nearest_passing_ = passing;
    }
    return effect;
  }

  // A repair gives a changed checksum its old value back.
  bool WasUndone() const { return variants_.last_text() == text_; }

  std::vector<MarkedSpan> JoinSpans() const {
    std::vector<MarkedSpan> spans;
    for (uint32_t at = 0; at < text_.size(); at = spans.back().span.end) {
      if (const auto field = fields_.find(at); field != fields_.end()) {
        spans.push_back(field->second);
      } else if (!spans.empty() && spans.back().role == roles_[at]) {
        ++spans.back().span.end;
      } else {
        spans.push_back({{at, at + 1}, roles_[at]});
      }
    }
    return spans;
  }

  StringVariants variants_;
  std::string_view text_;
  std::vector<ByteRole> roles_;
  std::map<uint32_t, MarkedSpan> fields_;  // The lengths and checksums, by position.
  std::optional<std::string> nearest_passing_;
  std::pair<size_t, size_t> best_nearness_;
};

}  // namespace

StringVariants::StringVariants(Experiments& experiments, NodeId string)
    : experiments_(experiments),
      id_(string),
      alphabet_(RankedAlphabet(experiments.tree()[string],
                               experiments.tree().view().AlphabetOf(experiments.tree()[string]))),
      failing_edges_(experiments.suspects().ReachedByEveryFailing()) {
  absl::c_sort(alphabet_);
  if (experiments.failing_comparisons().site_count() == 0) return;
  std::vector<size_t> positions(text().size());
  absl::c_iota(positions, 0);
  checksums_ = FindChecksums(experiments.tree(), string, positions,
                             [&](CaseView view) -> const ComparisonLog* {
                               if (IsOutOfBudget()) return nullptr;
                               experiments.Rerun(view, Logging::kOn);
                               return &experiments.comparisons();
                             });
}

Effect StringVariants::Run(std::string_view text, Logging logging) {
  if (!InRange(experiments_.tree()[id_], text.size())) return Effect::kInvalid;
  if (!checksums_.empty()) logging = Logging::kOn;
  Effect effect = experiments_.Rerun(Edit(experiments_.tree()).SetText(id_, text).Build(), logging);
  const auto is_checksum = [&](const Mismatch& mismatch) {
    return absl::c_any_of(checksums_,
                          [&](const Checksum& sum) { return sum.site == mismatch.site; });
  };
  for (repair_.Start(); effect != Effect::kStillFails && !checksums_.empty();) {
    const Case* const repaired =
        repair_.Next(experiments_.last_recorded(), experiments_.comparisons(), is_checksum);
    if (repaired == nullptr) break;
    effect = experiments_.Rerun(*repaired, logging);
  }
  return effect;
}

std::string_view StringVariants::last_text() const {
  const CaseView view = experiments_.last_recorded();
  return id_ < view.size() && view[id_].kind == Kind::kString ? view.TextOf(view[id_]) : "";
}

size_t StringVariants::CountSharedEdges() const {
  const std::span counters = experiments_.edges();
  return absl::c_count_if(failing_edges_, [&](uint32_t edge) { return counters[edge] != 0; });
}

std::optional<ByteMap> MapBytes(Experiments& experiments, NodeId string) {
  const Tree& tree = experiments.tree();
  const size_t size = tree[string].text_size();
  if (size < 2 || size > kMaxMappedBytes || experiments.max_enumerated() < kValuesOfAByte ||
      RankedAlphabet(tree[string], tree.view().AlphabetOf(tree[string])).size() < 2 ||
      experiments.IsOutOfBudget(0.5)) {
    return std::nullopt;
  }
  return ByteMapper(experiments, string).Run();
}

}  // namespace confute::internal
