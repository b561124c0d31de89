#include "engine/features/bytes/checksum_repair.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/choice/integers.h"
#include "engine/features/bytes/fields.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxPatches = 6;
constexpr size_t kMaxDigestSize = 128;

class PatchFinder {
 public:
  PatchFinder(CaseView view, uintptr_t site) : view_(view), site_(site) {}

  void AddIntegers(uint64_t stored, uint64_t computed) {
    for (NodeId id = 0; id < view_.size() && !is_full(); ++id) {
      const Node& node = view_[id];
      if (node.kind != Kind::kInteger || node.Has(kUnstored)) continue;
      const uint64_t value = node.Has(kSigned) ? SignExtend(computed, node.width) : computed;
      if (Truncate(node.value, node.width) == stored && InRange(node, value))
        patches_.push_back({site_, id, {}, {}, stored, computed});
    }
  }

  void AddSpellings(uint64_t stored, uint64_t computed, Encoding encoding, uint8_t width) {
    AddBytes(Spell(stored, encoding, width).view(), Spell(computed, encoding, width).view(), stored,
             computed);
  }

  // Searches from the end, since a sum mostly follows what it covers.
  void AddBytes(std::string_view have, std::string_view want, uint64_t stored, uint64_t computed) {
    for (NodeId id = 0; id < view_.size(); ++id) {
      if (view_[id].kind != Kind::kString) continue;
      const std::string_view text = view_.TextOf(view_[id]);
      for (size_t at = text.rfind(have); at != std::string_view::npos && !is_full();
           at = at == 0 ? std::string_view::npos : text.rfind(have, at - 1)) {
        patches_.push_back({site_,
                            id,
                            {at, at + have.size()},
                            std::string(want),
                            stored,
                            computed,
                            text.find(want) != std::string_view::npos});
      }
    }
  }

  bool is_full() const { return patches_.size() >= kMaxPatches; }
  std::vector<Patch>& patches() { return patches_; }

 private:
  CaseView view_;
  uintptr_t site_;
  std::vector<Patch> patches_;
};

void Apply(const Patch& patch, Case& target) {
  Node& node = target.nodes[patch.node];
  if (node.kind == Kind::kInteger) {
    node.value = node.Has(kSigned) ? SignExtend(patch.computed, node.width) : patch.computed;
  } else if (patch.bytes.size() == patch.range.size()) {
    patch.bytes.copy(&target.text[node.text_offset() + patch.range.begin], patch.bytes.size());
  } else {
    std::string text(CaseView(target).TextOf(node));
    text.replace(patch.range.begin, patch.range.size(), patch.bytes);
    target.StoreText(node, CaseView(target).AlphabetOf(node), text);
  }
}

}  // namespace

bool AnyMismatch(const ComparisonLog& log, MismatchTest test) {
  for (size_t i = 0; i < log.site_count(); ++i) {
    const ComparisonSite& site = log.site(i);
    if (site.left_is_constant) continue;
    const std::span all = site.operands();
    const auto unequal =
        absl::c_find_if(all, [](Operands pair) { return pair.left != pair.right; });
    if (unequal != all.end() && test({site.address, *unequal})) return true;
  }
  return absl::c_any_of(log.texts(), [&](const TextComparison& text) {
    return !text.is_search && text.left_size == text.right_size && text.left_size > 1 &&
           text.left_size <= kMaxDigestSize && test({text.address, {}, text.left(), text.right()});
  });
}

std::vector<Patch> FindPatches(CaseView view, const Mismatch& mismatch) {
  PatchFinder finder(view, mismatch.site);
  if (!mismatch.left.empty()) {
    const uint64_t left = HashBytes(mismatch.left);
    const uint64_t right = HashBytes(mismatch.right);
    finder.AddBytes(mismatch.left, mismatch.right, left, right);
    finder.AddBytes(mismatch.right, mismatch.left, right, left);
    return std::move(finder.patches());
  }
  const uint64_t left = mismatch.integers.left;
  const uint64_t right = mismatch.integers.right;
  const auto width = static_cast<uint8_t>((std::bit_width(left | right) + 7) / 8);
  const auto add = [&](Encoding encoding, size_t digits) {
    finder.AddSpellings(left, right, encoding, static_cast<uint8_t>(digits));
    finder.AddSpellings(right, left, encoding, static_cast<uint8_t>(digits));
  };
  finder.AddIntegers(left, right);
  finder.AddIntegers(right, left);
  add(Encoding::kLittleEndian, width);
  if (width > 1) add(Encoding::kBigEndian, width);
  add(Encoding::kUpperHex, 2 * width);
  add(Encoding::kLowerHex, 2 * width);
  // A text format may pad a short sum with zeros, and one digit alone is found everywhere.
  add(Encoding::kDecimal, 3);
  add(Encoding::kDecimal, 2);
  return std::move(finder.patches());
}

void ChecksumRepair::Start() {
  runs_ = 0;
  patches_.clear();
}

bool ChecksumRepair::HasWorked(const ComparisonLog& log) const {
  const auto is_old = [&](uint64_t operand) {
    return operand == patch().stored || operand == patch().computed;
  };
  if (const ComparisonSite* site = log.Find(patch().site)) {
    return absl::c_none_of(site->operands(), [&](Operands pair) {
      return pair.left != pair.right && (is_old(pair.left) || is_old(pair.right));
    });
  }
  return absl::c_none_of(log.texts(), [&](const TextComparison& text) {
    return text.address == patch().site &&
           (is_old(HashBytes(text.left())) || is_old(HashBytes(text.right())));
  });
}

const Case* ChecksumRepair::Next(CaseView recorded, const ComparisonLog& log,
                                 MismatchTest is_checksum) {
  if (runs_++ >= max_runs_) return nullptr;
  // If the last patch did not work, the old sum lies at another of its places.
  if (patches_.empty() || HasWorked(log)) {
    patches_.clear();
    next_patch_ = 0;
    AnyMismatch(log, [&](const Mismatch& mismatch) {
      if (is_checksum(mismatch)) patches_ = FindPatches(recorded, mismatch);
      return !patches_.empty();
    });
    if (patches_.empty()) return nullptr;
    base_.nodes.assign(recorded.nodes.begin(), recorded.nodes.end());
    base_.text = recorded.text;
  }
  if (next_patch_ == patches_.size()) return nullptr;
  patched_ = base_;
  Apply(patches_[next_patch_++], patched_);
  return &patched_;
}

}  // namespace confute::internal
