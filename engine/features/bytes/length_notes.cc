// Tests the claim that some bytes of a string are the length of others.

#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "engine/features/bytes/sized_text.h"
#include "engine/features/bytes/string_variants.h"

namespace confute::internal {
namespace {

constexpr size_t kGrowths[] = {1, 3, 9};

class LengthFinder {
 public:
  explicit LengthFinder(StringVariants& variants) : variants_(variants) {
    text_.Assign(variants.text());
  }

  std::vector<MarkedSpan> Run(absl::FunctionRef<bool(size_t)> may_be_size) {
    std::vector<MarkedSpan> lengths;
    const bool is_text = absl::c_all_of(text_.text(), IsPrintable);
    const auto fits = [&](const SizeField& size) {
      for (size_t at = size.field.at; at < size.field.end(); ++at) {
        if (!may_be_size(at) || text_.IsInField(at)) return false;
      }
      return true;
    };
    for (size_t at = 0; at < text_.size() && !variants_.IsOutOfBudget(); ++at) {
      for (const SizeField& candidate : SizeCandidates(text_.text(), at, is_text)) {
        const std::vector<SizeField> readings =
            fits(candidate) ? ReadingsThatWork(candidate) : std::vector<SizeField>();
        if (readings.empty()) continue;
        const SizeField* const sure = PickSureReading(readings);
        SizeField size = sure != nullptr ? *sure : readings.front();
        // Only a carry shows which neighbour is its high byte.
        for (const SizeField& wider : WiderReadings(text_.text(), size)) {
          if (size.field.width == 1 && fits(wider) &&
              SurvivesGrowth(wider, Filler(size, 256 - size.value)))
            size = wider;
        }
        text_.Add(size);
        lengths.push_back({SpanOf(size.field.range()), ByteRole::kLength});
        if (sure != nullptr) lengths.back().of = {SpanOf({size.begin, size.end()})};
        break;
      }
    }
    return lengths;
  }

 private:
  static ByteSpan SpanOf(ByteRange range) {
    return {static_cast<uint32_t>(range.begin), static_cast<uint32_t>(range.end)};
  }
  static std::string Filler(const SizeField& size, size_t count) {
    return std::string(count, size.field.encoding == Encoding::kDecimal ? '0' : '\0');
  }

  // A repair writes a sum wherever the program reads one, and so would hide an insertion in the
  // wrong place. So it may change only the known sums, which lie `growth` later from `at` on.
  bool Survives(std::string_view text, size_t at, size_t growth) {
    if (variants_.Run(text) != Effect::kStillFails || variants_.last_text().size() != text.size())
      return false;
    std::string expected(text);
    const std::string_view repaired = variants_.last_text();
    for (const Checksum& sum : variants_.checksums()) {
      const size_t begin = sum.range.begin + (sum.range.begin >= at ? growth : 0);
      if (sum.range.begin < at && at < sum.range.end) return false;
      if (sum.node == variants_.id() && begin + sum.range.size() <= text.size())
        expected.replace(begin, sum.range.size(), repaired.substr(begin, sum.range.size()));
    }
    return repaired == expected;
  }

  bool SurvivesGrowth(const SizeField& size, std::string_view added) {
    SizedText grown = text_;
    return grown.Extend(size, added) &&
           Survives(grown.text(), size.end(), grown.size() - text_.size());
  }

  // A length must need the bytes: the case survives if it grows with them, and not without.
  bool NeedsBytes(const SizeField& size, std::string_view added) {
    const Field& field = size.field;
    SizedText raised = text_;
    raised.Replace(field.range(),
                   Spell(size.value + added.size(), field.encoding, field.width).view());
    return SurvivesGrowth(size, added) && !Survives(raised.text(), SIZE_MAX, 0);
  }

  std::vector<SizeField> ReadingsThatWork(SizeField size) {
    std::vector<SizeField> readings;
    for (const size_t begin : LikelyBegins(text_.text(), size, text_.sizes())) {
      size.begin = begin;
      const auto needs = [&](size_t growth) { return NeedsBytes(size, Filler(size, growth)); };
      // Two growths must work, since one may by chance.
      const bool takes_filler = SurvivesGrowth(size, Filler(size, kGrowths[0])) &&
                                SurvivesGrowth(size, Filler(size, kGrowths[1])) &&
                                absl::c_any_of(kGrowths, needs);
      if (takes_filler || (begin >= size.field.end() && size.value > 1 &&
                           NeedsBytes(size, ByteRange{begin, size.end()}.In(text_.text())))) {
        readings.push_back(size);
      }
    }
    return readings;
  }

  // Bytes can be inserted anywhere among free ones, so several readings may work. The last is right
  // unless free bytes follow what is counted. A checksum of just those bytes shows that none do.
  const SizeField* PickSureReading(const std::vector<SizeField>& readings) const {
    const SizeField& last = *absl::c_max_element(
        readings, [](const SizeField& a, const SizeField& b) { return a.begin < b.begin; });
    const auto covers_it = [&](const Checksum& sum) {
      return sum.sources.size() == last.value && sum.sources.front() == last.begin &&
             sum.sources.back() + 1 == last.end();
    };
    const auto is_after_field = [](const SizeField& size) {
      return size.begin >= size.field.end();
    };
    // Zeros after a field may be its own high bytes.
    const bool is_next = is_after_field(last) &&
                         text_.text().find_first_not_of('\0', last.field.end()) >= last.begin;
    const bool is_sure = readings.size() == 1 || absl::c_any_of(variants_.checksums(), covers_it) ||
                         (is_next && absl::c_count_if(readings, is_after_field) == 1);
    return is_sure ? &last : nullptr;
  }

  StringVariants& variants_;
  SizedText text_;
};

}  // namespace

std::vector<MarkedSpan> FindLengths(StringVariants& variants,
                                    absl::FunctionRef<bool(size_t)> may_be_size) {
  return LengthFinder(variants).Run(may_be_size);
}

}  // namespace confute::internal
