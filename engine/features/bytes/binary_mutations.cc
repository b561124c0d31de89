// Mutations of a string as numbers, blocks and records. Its size fields follow them.

#include <algorithm>
#include <optional>
#include <span>

#include "engine/features/bytes/bytes.h"
#include "engine/features/bytes/string_edit.h"

namespace confute::internal {
namespace {

constexpr uint64_t kMaxStep = 35;
constexpr size_t kMaxBlock = 256;
constexpr size_t kMaxPatternSize = 16;

// Short blocks are the likeliest. `most` must be positive.
size_t PickBlockSize(Random& random, size_t most) {
  return 1 + random.SmallUpTo(std::min(most, random.OneIn(8) ? most : kMaxBlock) - 1);
}

ByteRange PickBlock(Random& random, size_t size) {
  if (size == 0) return {};
  const size_t length = PickBlockSize(random, size);
  const size_t begin = random.UpTo(size - length);
  return {begin, begin + length};
}

uint64_t PickNumber(StringEdit& edit, uint64_t old, uint8_t width) {
  Random& random = edit.random();
  switch (random.Below(7)) {
    case 0:
      return old ^ uint64_t { 1 } << random.Below(8 * width);
    case 1:
      return old + 1 + random.SmallUpTo(kMaxStep);
    case 2:
      return old - 1 - random.SmallUpTo(kMaxStep);
    case 3:
      return (uint64_t{1} << random.UpTo(8 * width)) - random.Below(2);
    case 4:
      return random.SmallUpTo(edit.size());
    case 5:
      return edit.mutant().constants().PickInteger(random);
    default:
      return random.Next();
  }
}

bool ChangeNumber(StringEdit& edit) {
  Random& random = edit.random();
  const uint8_t width = random.OneIn(2) ? 1 : random.OneIn(2) ? 2 : 4;
  if (edit.size() < width) return false;
  Field field = {random.UpTo(edit.size() - width), width,
                 random.OneIn(2) ? Encoding::kLittleEndian : Encoding::kBigEndian};
  const uint64_t value = PickNumber(edit, ReadField(edit.text(), field), width);
  return edit.sized().Replace(field.range(), Spell(value, field.encoding, width).view());
}

bool InsertByte(StringEdit& edit) {
  Random& random = edit.random();
  const size_t at = random.UpTo(edit.size());
  const auto byte = static_cast<char>(
      random.OneIn(2) ? edit.mutant().constants().PickInteger(random) : random.Next());
  return edit.sized().Replace({at, at}, {&byte, 1});
}

// Repeats a few bytes, which nests brackets and fills buffers.
bool RepeatPattern(StringEdit& edit) {
  Random& random = edit.random();
  if (edit.size() == 0 || edit.sized().room() == 0) return false;
  const size_t at = random.Below(edit.size());
  const std::string_view pattern =
      random.OneIn(4) ? std::string_view("\0", 1)
                      : edit.text().substr(at, 1 + random.SmallUpTo(kMaxPatternSize));
  const size_t wanted = PickBlockSize(random, edit.sized().room());
  const std::span buffer = edit.mutant().text_buffer().first(wanted - wanted % pattern.size());
  for (size_t i = 0; i < buffer.size(); ++i) buffer[i] = pattern[i % pattern.size()];
  return !buffer.empty() && edit.sized().Replace({at, at}, {buffer.data(), buffer.size()});
}

bool CopyBlock(StringEdit& edit, std::string_view source) {
  Random& random = edit.random();
  const ByteRange block = PickBlock(random, source.size());
  const bool overwrites = random.OneIn(2);
  // Files of one format often hold the same field at the same place.
  const size_t at = block.begin <= edit.size() && overwrites && random.OneIn(2) &&
                            source.data() != edit.text().data()
                        ? block.begin
                        : random.UpTo(edit.size());
  const size_t end = overwrites ? std::min(at + block.size(), edit.size()) : at;
  return block.size() > 0 &&
         edit.sized().Replace({at, end},
                              block.In(source).substr(0, end - at + edit.sized().room()));
}

bool EditBytes(StringEdit& edit) {
  switch (edit.random().Below(12)) {
    case 0:
      return InsertByte(edit);
    case 1:
      return RepeatPattern(edit);
    case 2:
      return edit.size() > 1 && edit.sized().Replace(PickBlock(edit.random(), edit.size()), "");
    case 3:
      return CopyBlock(edit, edit.text());
    case 4:
    case 5:
      return CopyBlock(edit, edit.PickExample().text());
    default:
      return ChangeNumber(edit);
  }
}

// A record as it lies if `header` of its bytes come before its size field.
std::optional<ByteRange> Shifted(const SizedRecord& record, size_t header, size_t size) {
  if (header > record.range.begin || record.range.end - header > size) return std::nullopt;
  return ByteRange{record.range.begin - header, record.range.end - header};
}

// Grows, cuts or replaces the bytes that one size counts.
bool EditContent(StringEdit& edit, const SizeField size) {
  Random& random = edit.random();
  SizedText& text = edit.sized();
  if (size.end() > text.size() || size.begin < size.field.end()) return false;
  const SizedText& example = edit.PickExample();
  if (size.unit == 1 && !example.sizes().empty() && random.OneIn(2)) {
    const SizeField& other = random.Pick(example.sizes());
    return other.end() <= example.size() && other.begin != 0 &&
           text.Replace({size.begin, size.end()},
                        ByteRange{other.begin, other.end()}.In(example.text()));
  }
  const ByteRange elements = PickBlock(random, size.value);
  const ByteRange bytes = {size.begin + elements.begin * size.unit,
                           size.begin + elements.end * size.unit};
  if (bytes.size() > 0 && random.OneIn(2)) return text.Replace(bytes, "");
  if (bytes.size() > 0 && random.OneIn(2)) return text.Extend(size, bytes.In(text.text()));
  const std::span added = edit.mutant().text_buffer().first(size.unit * PickBlockSize(random, 32));
  for (char& byte : added) byte = static_cast<char>(random.SmallUpTo(UINT8_MAX));
  return text.Extend(size, {added.data(), added.size()});
}

bool EditRecord(StringEdit& edit) {
  Random& random = edit.random();
  SizedText& text = edit.sized();
  if (text.sizes().empty()) return false;
  const size_t index = random.Below(text.sizes().size());
  const std::optional<SizedRecord> record = random.OneIn(3) ? std::nullopt : RecordOf(text, index);
  if (!record) return EditContent(edit, text.sizes()[index]);
  const size_t header = random.SmallUpTo(record->max_header);
  const std::optional<ByteRange> old = Shifted(*record, header, text.size());
  if (!old) return false;

  std::string_view other = old->In(text.text());
  const SizedText& example = edit.PickExample();
  if (!example.sizes().empty() && !random.OneIn(4)) {
    const std::optional<SizedRecord> found =
        RecordOf(example, random.Below(example.sizes().size()));
    const std::optional<ByteRange> range =
        found ? Shifted(*found, header, example.size()) : std::nullopt;
    if (range) other = range->In(example.text());
  }
  const auto put = [&](ByteRange range, std::string_view word, int added) {
    if (record->count_at && *record->count_at < range.begin && word.size() <= text.room())
      text.data()[*record->count_at] += static_cast<char>(added);
    return text.ReplaceBeside(record->range.begin, range, word);
  };
  switch (random.Below(5)) {
    case 0:
      return put(*old, "", -1);
    case 1:
      return put(*old, other, 0);
    case 2:
      return put({old->end, old->end}, other, 1);
    default:
      return put({old->begin, old->begin}, other, 1);
  }
}

}  // namespace

bool Havoc(Mutant& mutant) {
  StringEdit edit(mutant);
  return edit && edit.ApplySeveral(EditBytes, /*most=*/8);
}

bool MutateRecords(Mutant& mutant) {
  StringEdit edit(mutant);
  return edit && edit.ApplySeveral(EditRecord, /*most=*/2);
}

}  // namespace confute::internal
