// Passes on a string whose bytes cannot be deleted unless its sizes and checksums follow.

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "engine/features/bytes/bytes.h"
#include "engine/features/bytes/checksum_finder.h"
#include "engine/features/bytes/sized_text.h"
#include "engine/features/bytes/string_target.h"

namespace confute::internal {
namespace {

constexpr size_t kLeastRecordBytes = 4;
constexpr size_t kBytesSampledForChecksums = 24;
// Enough for checksums that are nested five deep.
constexpr int kMaxRepairRuns = 48;

constexpr size_t kMaxFruitlessCandidates = 2048;
constexpr int kMaxScans = 4;
constexpr size_t kMaxUnprovenAround = 8;
constexpr size_t kMaxCopies = 4;
constexpr uint8_t kElementUnits[] = {2, 3, 4, 6, 8, 12, 16};
constexpr size_t kMaxHeaderBytes = 8;
constexpr size_t kTrailerSizes[] = {0, 1, 2, 4, 8};
constexpr size_t kMaxTextForWindows = 1024;
constexpr size_t kMaxWindow = 16;
constexpr size_t kMaxCountsPerWindow = 8;
constexpr uint8_t kMaxRecordCount = 64;

class ChecksumRepairer final : public Repairer {
 public:
  void Start() override { repair_.Start(); }
  const Case* Next(CaseView miss, const ComparisonLog& log) override {
    return repair_.Next(miss, log,
                        [&](const Mismatch& mismatch) { return sites.contains(mismatch.site); });
  }

  absl::flat_hash_set<uintptr_t> sites;

 private:
  ChecksumRepair repair_{kMaxRepairRuns};
};

// Has the misses of this and all later passes repaired.
void FollowChecksums(StringTarget& target) {
  ShrinkState& state = target.state();
  const size_t size = target.text().size();
  std::vector<size_t> positions(std::min(size, kBytesSampledForChecksums));
  for (size_t i = 0; i < positions.size(); ++i)
    positions[i] = (2 * i + 1) * size / (2 * positions.size());
  const auto run = [&](CaseView view) {
    return state.IsOutOfTime() ? nullptr : &state.LogComparisons(view);
  };
  auto repairer = std::make_unique<ChecksumRepairer>();
  if (const auto* old = dynamic_cast<const ChecksumRepairer*>(state.repairer()))
    repairer->sites = old->sites;
  const size_t known = repairer->sites.size();
  for (const Checksum& checksum : FindChecksums(state.best(), target.id(), positions, run))
    repairer->sites.insert(checksum.site);
  if (repairer->sites.size() > known) state.SetRepairer(std::move(repairer));
}

// A number counts as a size if the case still fails when it grows along with the bytes that it
// counts. That shows the outer sizes first, which the probes of the inner ones then keep right.
class RecordShrinker {
 public:
  explicit RecordShrinker(StringTarget& target) : target_(target) { text_.Assign(target.text()); }

  void Run() {
    // A field may show only once a later one is known, as in a table of offsets.
    for (int scan = 0; scan < kMaxScans && Scan(); ++scan) DeleteRecords();
    if (text_.sizes().empty() && target_.state().repairer() == nullptr) return;
    UnwrapRecords();
    SweepChunks(
        target_.state(), [&] { return size(); },
        [&](size_t begin, size_t end) {
          TryDeleting({begin, end});
          return true;
        });
    for (size_t width = kMaxWindow; width > 0 && size() <= kMaxTextForWindows; --width) {
      for (size_t at = 0; at + width <= size();) at += DeleteWindow({at, at + width}) ? 0 : 1;
    }
  }

 private:
  size_t size() const { return target_.text().empty() ? 0 : text_.size(); }

  bool Try(const SizedText& edited) {
    if (!target_.Try(edited.text())) return false;
    // A repair may have changed the text too.
    text_.Assign(target_.text());
    if (text_.size() == edited.size()) text_.CopySizesOf(edited);
    return true;
  }

  bool TryDeleting(ByteRange range) {
    if (range.size() == 0 || range.end > size()) return false;
    SizedText edited = text_;
    edited.Replace(range, "");
    return Try(edited);
  }

  // The ends of what a size counts are only roughly known, so the window is taken to lie wholly
  // where its first byte does, or its last, or the one after it.
  bool DeleteWindow(ByteRange window) {
    const auto attempt = [&](size_t within, std::optional<size_t> count_at) {
      SizedText edited = text_;
      if (count_at) --edited.data()[*count_at];
      edited.ReplaceBeside(within, window, "");
      return Try(edited);
    };
    for (const size_t within : {window.begin, window.end - 1, window.end}) {
      if (attempt(within, std::nullopt)) return true;
    }
    // An empty record has no size to be found by, and an earlier number may count it.
    const std::string_view bytes = window.In(text_.text());
    if (bytes.size() - absl::c_count(bytes, '\0') > 1) return false;
    for (size_t at = window.begin, tried = 0; at-- > 0 && tried < kMaxCountsPerWindow;) {
      const auto value = static_cast<uint8_t>(text_.text()[at]);
      if (value == 0 || value > kMaxRecordCount || text_.IsInField(at)) continue;
      ++tried;
      if (attempt(window.begin, at)) return true;
    }
    return false;
  }

  // Returns whether it found a new field.
  bool Scan() {
    const bool is_text = absl::c_all_of(text_.text(), IsPrintable);
    bool has_found = false;
    unproven_.clear();
    for (size_t at = 0, misses = 0; at < size() && misses < kMaxFruitlessCandidates; ++at) {
      if (text_.IsInField(at) || text_.sizes().size() == SizedText::kMaxSizes) continue;
      const auto candidates = SizeCandidates(text_.text(), at, is_text);
      if (candidates.empty()) continue;
      ++misses;
      if (IsIgnored(candidates.back())) continue;
      for (const SizeField& candidate : candidates) {
        const std::optional<SizeField> found = FindWhatItCounts(candidate);
        if (!found) continue;
        text_.Add(*found);
        // Deletions may move the others.
        std::erase_if(unproven_, [&](const SizeField& size) {
          return size.end() > found->field.at || text_.IsInField(size.field.at);
        });
        if (found->begin >= found->field.end()) CutContent(found->field.at);
        has_found = true;
        misses = 0;
        break;
      }
    }
    return has_found;
  }

  // Most bytes are only content. A size that is far too large would be refused.
  bool IsIgnored(const SizeField& candidate) {
    const Field& field = candidate.field;
    const bool is_byte = field.encoding == Encoding::kLittleEndian && field.width == 1;
    const uint64_t value = !is_byte ? 10 * text_.size() : candidate.value < 192 ? UINT8_MAX : 1;
    SizedText edited = text_;
    edited.Replace(field.range(), Spell(value, field.encoding, field.width).view());
    return target_.Probe(edited.text());
  }

  std::optional<SizeField> FindWhatItCounts(SizeField field) {
    const auto survives = [&](std::string_view added) {
      SizedText edited = text_;
      return edited.Extend(field, added) && target_.Probe(edited.text());
    };
    const auto begins = LikelyBegins(text_.text(), field, text_.sizes());
    const char filler = field.field.encoding == Encoding::kDecimal ? '0' : '\0';
    for (const size_t begin : begins) {
      field.begin = begin;
      // A strict parser takes nothing but whole records, such as those that are there already.
      if (survives({&filler, 1}) ||
          (begin >= field.field.end() && survives(ByteRange{begin, field.end()}.In(text_.text()))))
        return field;
    }
    if (begins.empty()) return std::nullopt;
    for (const size_t begin : begins) {
      field.begin = begin;
      const std::vector<SizeField> copies = CopiesOf(text_.text(), field);
      if (!copies.empty() && copies.size() <= kMaxCopies && GrowsWith(copies, field, filler))
        return field;
    }
    for (const size_t begin : {begins.front(), field.field.end()}) {
      field.begin = begin;
      if (GrowsWithUnproven(field, filler)) return field;
    }
    if (IsComparedWithABound(field.field)) unproven_.push_back(field);
    field.begin = begins.front();
    for (const uint8_t unit : kElementUnits) {
      field.unit = unit;
      if (field.end() <= size() && survives(text_.text().substr(field.end() - unit, unit)))
        return field;
    }
    return std::nullopt;
  }

  // Whether an operand follows the field, at a comparison of two variables. That of a type or a
  // magic number has a constant, or compares single bytes.
  bool IsComparedWithABound(const Field& field) {
    const auto operands_with = [&](uint64_t value) {
      SizedText edited = text_;
      edited.Replace(field.range(), Spell(value, field.encoding, field.width).view());
      const ComparisonLog& log = target_.LogComparisons(edited.text());
      absl::flat_hash_set<std::pair<uintptr_t, uint64_t>> operands;
      for (size_t i = 0; i < log.site_count(); ++i) {
        const ComparisonSite& site = log.site(i);
        if (site.left_is_constant || site.width == 1) continue;
        for (const Operands pair : site.operands())
          operands.insert({{site.address, pair.left}, {site.address, pair.right}});
      }
      return operands;
    };
    // The log keeps the last comparisons, and a size this large ends the run.
    const uint64_t large = field.width == 1 ? UINT8_MAX : 2 * text_.size();
    const auto higher = operands_with(large);
    const auto lower = operands_with(large - 1);
    return absl::c_any_of(higher, [&](const std::pair<uintptr_t, uint64_t>& operand) {
      const std::pair less(operand.first, operand.second - 1);
      return operand.second >= large && !lower.contains(operand) && lower.contains(less) &&
             !higher.contains(less);
    });
  }

  // The size of a list that can take no more bytes shows only when one of its records grows. So
  // this tries the earlier candidates around a field together, and then without each in turn.
  bool GrowsWithUnproven(const SizeField& field, char filler) {
    std::vector<SizeField> around;
    for (const SizeField& size : unproven_) {
      if (size.field.end() <= field.field.at && size.end() + kMaxHeaderBytes >= field.end() &&
          size.end() > field.begin)
        around.push_back(size);
    }
    if (around.empty() || around.size() > kMaxUnprovenAround) return false;
    for (size_t left_out = around.size() + 1; left_out-- > 0;) {
      std::vector<SizeField> others = around;
      if (left_out < others.size()) others.erase(others.begin() + static_cast<ptrdiff_t>(left_out));
      if (GrowsWith(others, field, filler)) return true;
    }
    return false;
  }

  // If the field can grow when the others do too, they are sizes as well.
  bool GrowsWith(const std::vector<SizeField>& others, const SizeField& field, char filler) {
    SizedText guessed = text_;
    for (const SizeField& other : others) guessed.Add(other);
    SizedText grown = guessed;
    if (!grown.Extend(field, {&filler, 1}) || !target_.Probe(grown.text())) return false;
    text_ = std::move(guessed);
    return true;
  }

  const SizeField* FieldAt(size_t at) const {
    const auto found =
        absl::c_find_if(text_.sizes(), [&](const SizeField& size) { return size.field.at == at; });
    return found == text_.sizes().end() ? nullptr : &*found;
  }

  // Deletes what a new field counts before the scan has to go through it: elements anywhere, and
  // bytes from the end.
  void CutContent(size_t at) {
    const auto erase = [&](size_t begin, size_t end) {
      const SizeField* const field = FieldAt(at);
      return field != nullptr && end <= field->value &&
             TryDeleting({field->begin + begin * field->unit, field->begin + end * field->unit});
    };
    const auto count = [&] { return FieldAt(at) == nullptr ? 0 : FieldAt(at)->value; };
    if (count() == 0 || erase(0, count())) return;
    if (FieldAt(at)->unit > 1) {
      SweepChunks(target_.state(), count, [&](size_t begin, size_t end) {
        erase(begin, end);
        return true;
      });
      return;
    }
    for (size_t chunk = count() / 2; chunk > 0; chunk = std::min(chunk, count()) / 2)
      erase(count() - chunk, count());
  }

  void DeleteRecords() {
    for (size_t index = text_.sizes().size(); index-- > 0;) {
      const std::optional<SizedRecord> record =
          index < text_.sizes().size() ? RecordOf(text_, index) : std::nullopt;
      if (record && !DeleteRecord(*record, std::nullopt) && record->count_at)
        DeleteRecord(*record, record->count_at);
    }
  }

  bool DeleteRecord(const SizedRecord& record, std::optional<size_t> count_at) {
    for (size_t header = 0; header <= std::min(record.max_header, kMaxHeaderBytes); ++header) {
      if (record.range.end - header > size()) continue;
      SizedText edited = text_;
      if (count_at) --edited.data()[*count_at];
      edited.ReplaceBeside(record.range.begin,
                           {record.range.begin - header, record.range.end - header}, "");
      if (Try(edited)) return true;
    }
    return false;
  }

  // Puts the first record within another in the place of that.
  void UnwrapRecords() {
    for (size_t index = 0; index + 1 < text_.sizes().size();) index += UnwrapRecord(index) ? 0 : 1;
  }

  bool UnwrapRecord(size_t index) {
    const SizeField outer = text_.sizes()[index];
    const size_t inner_at = text_.sizes()[index + 1].field.at;
    if (inner_at < outer.begin || inner_at >= outer.end()) return false;
    for (const size_t trailer : kTrailerSizes) {
      for (size_t header = 0;
           header <= std::min({outer.field.at, inner_at - outer.field.end(), kMaxHeaderBytes});
           ++header) {
        if (outer.end() + trailer > size()) continue;
        SizedText edited = text_;
        edited.ReplaceBeside(outer.field.at, {outer.end(), outer.end() + trailer}, "");
        if (edited.size() + trailer != size()) continue;  // A size around it has become narrower.
        edited.ReplaceBeside(outer.field.at, {outer.field.at - header, inner_at - header}, "");
        if (Try(edited)) return true;
      }
    }
    return false;
  }

  StringTarget& target_;
  SizedText text_;
  std::vector<SizeField> unproven_;  // Candidates that matter, but could not grow alone.
};

}  // namespace

void ShrinkRecords(ShrinkState& state) {
  ForEachStringOfSize(state, kLeastRecordBytes, SIZE_MAX, [](StringTarget& target) {
    FollowChecksums(target);
    RecordShrinker(target).Run();
  });
}

}  // namespace confute::internal
