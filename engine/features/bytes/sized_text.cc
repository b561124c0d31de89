#include "engine/features/bytes/sized_text.h"

#include <span>

#include "absl/algorithm/container.h"
#include "engine/support/bytes.h"

namespace confute::internal {
namespace {

// A field is known again by this many bytes on each side.
constexpr size_t kFieldContext = 4;
// The most bytes of a record that its size does not count, such as a type and a checksum.
constexpr size_t kMaxRecordOverhead = 16;
constexpr size_t kMaxDistanceToCount = 8;

// How many bytes around a field are the same at another place in another text.
int CountSameContext(std::string_view text, const Field& field, std::string_view other, size_t at) {
  if (at > other.size() || at + field.width > other.size()) return -1;
  int same = 0;
  for (size_t i = 0; i < field.width + 2 * kFieldContext; ++i) {
    const size_t here = field.at + i - kFieldContext;
    const size_t there = at + i - kFieldContext;
    const bool is_here = here < text.size();
    same += is_here == (there < other.size()) && (!is_here || text[here] == other[there]) ? 1 : 0;
  }
  return same;
}

// Whether `next` may be the size field of the record after that of `size`.
bool Follows(const SizeField& next, const SizeField& size) {
  return next.unit == 1 && next.begin != 0 && next.field.at >= size.end() &&
         next.field.at - size.field.at <= size.value + kMaxRecordOverhead;
}

}  // namespace

void SizedText::Assign(std::string_view text, size_t max_size) {
  text_ = text;
  max_size_ = max_size;
  sizes_.clear();
}

void SizedText::InheritFrom(const SizedText& other) {
  const size_t growth = size() - other.size();
  for (SizeField size : other.sizes_) {
    // Most mutants have one insertion or deletion, which is either before the field or after it.
    const int if_kept = CountSameContext(other.text_, size.field, text_, size.field.at);
    const int if_moved = CountSameContext(other.text_, size.field, text_, size.field.at + growth);
    if (std::max(if_kept, if_moved) <= static_cast<int>(kFieldContext) + 1) continue;
    if (if_moved > if_kept) {
      size.field.at += growth;
      if (size.begin != 0) size.begin += growth;
    }
    size.value = ReadField(text_, size.field);
    if (size.field.width > 0 && size.begin <= text_.size() && size.end() <= text_.size()) Add(size);
  }
}

void SizedText::Add(const SizeField& size) {
  const auto next = absl::c_find_if(
      sizes_, [&](const SizeField& other) { return other.field.end() > size.field.at; });
  if (sizes_.size() < kMaxSizes && (next == sizes_.end() || next->field.at >= size.field.end()))
    sizes_.insert(next, size);
}

bool SizedText::IsInField(size_t at) const {
  return absl::c_any_of(
      sizes_, [&](const SizeField& size) { return size.field.at <= at && at < size.field.end(); });
}

bool SizedText::Replace(ByteRange range, std::string_view word) {
  return ReplaceBeside(kNoSibling, range, word);
}

bool SizedText::ReplaceBeside(size_t sibling, ByteRange range, std::string_view word) {
  if (word.size() > room() + range.size()) return false;
  std::erase_if(sizes_, [&](const SizeField& size) {
    return size.field.at < range.end && range.begin < size.field.end();
  });
  Splice(sibling, range, word);
  if (word.size() != range.size()) WriteChangedSizes();
  return true;
}

bool SizedText::Extend(const SizeField& size, std::string_view word) {
  const size_t end = size.end();
  // A field within the counted bytes would be left behind by them.
  if (end > text_.size() || (size.field.at < end && end < size.field.end())) return false;
  if (word.size() > room()) return false;
  Add(size);
  for (SizeField& other : sizes_) {
    const bool is_it =
        other.field.at == size.field.at || (other.begin == size.begin && other.end() == end);
    const bool is_around = other.field.at < size.field.at && other.begin <= size.begin &&
                           other.end() > std::max(size.begin, size.field.at);
    const bool is_across = other.begin < end && end < other.end();
    if (is_it || is_around || is_across) {
      other.value += word.size() / other.unit;
    } else if (other.begin >= end && other.begin != 0) {
      other.begin += word.size();
    }
    if (other.field.at >= end) other.field.at += word.size();
  }
  text_.insert(end, word.data(), word.size());
  WriteChangedSizes();
  return true;
}

// Moves the fields and works out their values, but does not write those.
void SizedText::Splice(size_t sibling, ByteRange range, std::string_view word) {
  const size_t growth = word.size() - range.size();
  text_.replace(range.begin, range.size(), word.data(), word.size());
  if (growth == 0) return;
  for (SizeField& size : sizes_) {
    const size_t end = size.end();
    size_t bytes = end - size.begin;
    bool is_within = false;
    if (sibling == kNoSibling) {
      is_within = size.begin <= range.begin && range.begin + (range.size() > 0 ? 1 : 0) <= end;
      const size_t first = std::max(size.begin, range.begin);
      bytes += (is_within ? word.size() : 0) - (std::max(first, std::min(end, range.end)) - first);
    } else if (size.field.at != sibling && size.begin <= sibling && sibling < end) {
      is_within = true;
      bytes = bytes + word.size() - std::min(bytes + word.size(), range.size());
    }
    size.value = bytes / size.unit;
    if (size.begin >= range.begin && !(is_within && size.begin <= range.begin))
      size.begin = std::max(size.begin, range.end) + growth;
    if (size.field.at >= range.end) size.field.at += growth;
  }
}

// Goes backwards, because a field that changes its width changes the sizes around it.
void SizedText::WriteChangedSizes() {
  for (size_t index = sizes_.size(); index-- > 0;) {
    SizeField size = sizes_[index];
    Field& field = size.field;
    // Digits keep their width only if they were padded to it.
    const bool is_bare = field.encoding == Encoding::kDecimal && text_[field.at] != '0';
    const Spelling spelling = Spell(size.is_inverted ? ~size.value : size.value, field.encoding,
                                    is_bare ? 1 : field.width);
    if (spelling.size == field.width) {
      CopyBytes(&text_[field.at], spelling.bytes, spelling.size);
      continue;
    }
    if (spelling.size > field.width + room()) continue;
    Splice(kNoSibling, field.range(), spelling.view());
    if (size.begin >= field.end()) size.begin += spelling.size - field.width;
    field.width = spelling.size;
    sizes_[index] = size;
  }
}

std::optional<SizedRecord> RecordOf(const SizedText& text, size_t index) {
  const std::span sizes(text.sizes());
  const SizeField& size = sizes[index];
  if (size.unit != 1 || size.begin == 0) return std::nullopt;
  const auto next_of = [&](const SizeField* one) -> const SizeField* {
    const auto next =
        absl::c_find_if(sizes, [&](const SizeField& other) { return Follows(other, *one); });
    return next == sizes.end() || &*next <= one ? nullptr : &*next;
  };
  const auto previous_of = [&](const SizeField* one) -> const SizeField* {
    const auto previous =
        absl::c_find_if(sizes, [&](const SizeField& other) { return Follows(*one, other); });
    return previous != sizes.end() && &*previous < one ? &*previous : nullptr;
  };
  // The last record is taken to have the overhead of the one before it.
  const SizeField* const before = next_of(&size) != nullptr ? &size : previous_of(&size);
  if (before == nullptr) return std::nullopt;
  const SizeField* const after = before == &size ? next_of(&size) : &size;
  const size_t overhead =
      after->field.at - std::min(after->field.at, before->field.at + before->value);
  SizedRecord record = {{size.field.at, size.field.at + size.value + overhead},
                        std::min(after->field.at - before->end(), size.field.at),
                        std::nullopt};

  const SizeField* first = &size;
  size_t count = 1;
  for (; previous_of(first) != nullptr; first = previous_of(first)) ++count;
  for (const SizeField* last = &size; (last = next_of(last)) != nullptr;) ++count;
  for (size_t at = first->field.at; at-- > 0 && first->field.at - at <= kMaxDistanceToCount;) {
    if (static_cast<uint8_t>(text.text()[at]) == count && !text.IsInField(at)) record.count_at = at;
  }
  return record;
}

}  // namespace confute::internal
