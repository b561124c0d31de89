#include "engine/features/bytes/checksum_finder.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "engine/choice/edit.h"

namespace confute::internal {
namespace {

constexpr int kMaxRunsPerByte = 24;
constexpr uint64_t kMaxSmallNumber = 127;

class ChecksumFinder {
 public:
  ChecksumFinder(const Tree& tree, NodeId string, LoggedRun run)
      : tree_(tree), string_(string), text_(tree.TextOf(string)), run_(run) {
    const ComparisonLog* const logged = run(tree.view());
    if (logged == nullptr) return;
    const ComparisonLog& log = *logged;
    has_comparisons_ = log.site_count() > 0;
    for (size_t i = 0; i < log.site_count(); ++i) {
      const auto is_equal = [](Operands pair) { return pair.left == pair.right; };
      if (absl::c_all_of(log.site(i).operands(), is_equal))
        always_equal_.insert(log.site(i).address);
    }
    for (const TextComparison& text : log.texts()) unequal_texts_.insert(text.address);
  }

  std::vector<Checksum> Run(std::span<const size_t> positions) {
    if (!has_comparisons_) return {};
    std::vector<Checksum> found;
    for (const size_t at : positions) {
      for (const Patch& patch : RepairAfterChanging(at)) {
        if (patch.node == string_ && patch.range.begin <= at && at < patch.range.end) continue;
        auto same = absl::c_find_if(found, [&](const Checksum& sum) { return IsAt(patch, sum); });
        if (same == found.end())
          same = found.insert(same, {patch.site, patch.node, patch.range, {}});
        if (patch.range.size() > same->range.size()) same->range = patch.range;
        if (!absl::c_linear_search(same->sources, at)) same->sources.push_back(at);
      }
    }
    std::erase_if(found,
                  [&](const Checksum& sum) { return sum.sources.size() < 2 || !IsRestored(sum); });
    return found;
  }

 private:
  // A number whose high byte is zero looks narrower than it is, but keeps its other end.
  static bool IsAt(const Patch& patch, const Checksum& sum) {
    return patch.site == sum.site && patch.node == sum.node &&
           (patch.range.begin == sum.range.begin || patch.range.end == sum.range.end);
  }

  bool MayBeChecksum(const Mismatch& mismatch) const {
    if (!mismatch.left.empty()) return !unequal_texts_.contains(mismatch.site);
    // Parsers compare many positions and characters.
    const uint64_t larger = std::max(mismatch.integers.left, mismatch.integers.right);
    return always_equal_.contains(mismatch.site) &&
           larger > std::min<uint64_t>(text_.size(), kMaxSmallNumber);
  }

  // Returns the patches that worked.
  std::vector<Patch> RepairAfterChanging(size_t at) {
    std::vector<Patch> patches;
    Case last = Edit(tree_).SetText(string_, WithByteChanged(tree_, string_, at)).Build();
    ChecksumRepair repair(kMaxRunsPerByte);
    const auto may_be_checksum = [&](const Mismatch& mismatch) { return MayBeChecksum(mismatch); };
    for (const ComparisonLog* log = run_(last); log != nullptr;) {
      const Case* const next = repair.Next(last, *log, may_be_checksum);
      if (next == nullptr) break;
      const Patch& patch = repair.patch();
      // A short sum may be in a long string by chance.
      const bool is_copy = patch.is_copy && (patch.bytes.size() > 1 || LooksLikeText(text_));
      if (is_copy && !IsOriginal(patch)) break;
      last = *next;
      log = run_(last);
      if (log != nullptr && repair.HasWorked(*log)) patches.push_back(patch);
    }
    return patches;
  }

  bool IsOriginal(const Patch& patch) const {
    return patch.node == string_ && patch.range.end <= text_.size() &&
           patch.range.In(text_) == patch.bytes;
  }

  // If the stored sum itself is changed, its repair must give the old one back.
  bool IsRestored(const Checksum& sum) {
    if (sum.node != string_) return true;
    if (sum.range.end > text_.size()) return false;
    return absl::c_any_of(RepairAfterChanging(sum.range.end - 1), [&](const Patch& patch) {
      return IsAt(patch, sum) && IsOriginal(patch);
    });
  }

  const Tree& tree_;
  NodeId string_;
  std::string_view text_;
  LoggedRun run_;
  bool has_comparisons_ = false;
  absl::flat_hash_set<uintptr_t> always_equal_;
  absl::flat_hash_set<uintptr_t> unequal_texts_;
};

}  // namespace

std::vector<Checksum> FindChecksums(const Tree& tree, NodeId string,
                                    std::span<const size_t> positions, LoggedRun run) {
  return ChecksumFinder(tree, string, run).Run(positions);
}

std::string WithByteChanged(const Tree& tree, NodeId string, size_t at) {
  std::string text(tree.TextOf(string));
  const Alphabet alphabet = tree.view().AlphabetOf(tree[string]);
  auto byte = static_cast<uint8_t>(text[at]);
  // The next digit is a digit, and any other byte changes much, so that even a short sum does.
  const uint8_t step = absl::ascii_isxdigit(byte) && absl::ascii_isxdigit(byte + 1) ? 1
                       : absl::ascii_isxdigit(byte)                                 ? UINT8_MAX
                                                                                    : 131;
  do {
    byte += step;
  } while (!alphabet.Has(byte));
  text[at] = static_cast<char>(byte);
  return text;
}

}  // namespace confute::internal
