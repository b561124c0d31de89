// The pass for a table of offsets. They must all move at once, so no probe shows any one of them.

#include <algorithm>
#include <optional>

#include "absl/algorithm/container.h"
#include "engine/features/bytes/bytes.h"
#include "engine/features/bytes/sized_text.h"
#include "engine/features/bytes/string_target.h"

namespace confute::internal {
namespace {

constexpr size_t kLeastTableBytes = 12;
constexpr size_t kMaxOffsets = 48;
constexpr size_t kEntrySizes[] = {2, 4, 6, 8, 12, 16};
constexpr size_t kMaxBytesBeforeTable = 8;

// Takes every number of two bytes for an offset if it points past itself. The other bytes of a
// wider offset are zero, and so can be left out.
class OffsetTable {
 public:
  OffsetTable(StringTarget& target, Encoding order, size_t parity)
      : target_(target), order_(order), parity_(parity) {
    Read();
  }

  void Shrink() {
    SweepChunks(
        target_.state(), [&] { return text_.sizes().empty() ? 0 : text_.size(); },
        [&](size_t begin, size_t end) {
          if (begin < text_.sizes().back().field.end()) return false;
          Delete({begin, end}, std::nullopt);
          return true;
        });
    for (size_t index = 0; index < text_.sizes().size();)
      index += DeleteEntry(text_.sizes()[index].field.at) ? 0 : 1;
  }

 private:
  void Read() {
    text_.Assign(target_.text());
    for (Field field = {parity_, 2, order_}; field.end() <= text_.size(); field.at += 2) {
      const uint64_t value = ReadField(text_.text(), field);
      if (field.end() <= value && value <= text_.size()) text_.Add({field, value, /*begin=*/0});
    }
    if (text_.sizes().size() > kMaxOffsets) text_.ForgetSizes();
  }

  bool Delete(ByteRange range, std::optional<size_t> count_at) {
    if (range.end > text_.size()) return false;
    SizedText edited = text_;
    if (count_at) --edited.data()[*count_at];
    edited.Replace(range, "");
    if (!target_.Try(edited.text())) return false;
    Read();
    return true;
  }

  // The table's count is one of the small numbers just before it.
  bool DeleteEntry(size_t at) {
    const size_t first = text_.sizes().front().field.at;
    for (size_t count_at = first - std::min(first, kMaxBytesBeforeTable); count_at < first;
         ++count_at) {
      const auto count = static_cast<uint8_t>(text_.text()[count_at]);
      if (count < 2 || count > kMaxOffsets) continue;
      for (const size_t size : kEntrySizes) {
        if (Delete({at, at + size}, count_at)) return true;
      }
    }
    return false;
  }

  StringTarget& target_;
  Encoding order_;
  size_t parity_;
  SizedText text_;
};

}  // namespace

void ShrinkOffsetTables(ShrinkState& state) {
  ForEachStringOfSize(state, kLeastTableBytes, UINT16_MAX, [](StringTarget& target) {
    if (absl::c_all_of(target.text(), IsPrintable)) return;
    for (const Encoding order : {Encoding::kLittleEndian, Encoding::kBigEndian}) {
      for (const size_t parity : {0, 1}) OffsetTable(target, order, parity).Shrink();
    }
  });
}

}  // namespace confute::internal
