// Bytes together with their known size fields, which follow every insertion and deletion.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/features/bytes/fields.h"

namespace confute::internal {

class SizedText {
 public:
  // More fields would slow every edit.
  static constexpr size_t kMaxSizes = 96;

  // Starts again with no fields. Edits that would pass `max_size` are then refused.
  void Assign(std::string_view text, size_t max_size = SIZE_MAX);
  // Takes those fields of a similar text that seem to be here too.
  void InheritFrom(const SizedText& other);
  void CopySizesOf(const SizedText& other) { sizes_ = other.sizes_; }
  void Add(const SizeField& size);
  void ForgetSizes() { sizes_.clear(); }

  std::string_view text() const { return text_; }
  size_t size() const { return text_.size(); }
  size_t room() const { return max_size_ - std::min(max_size_, size()); }
  // For edits that keep the size.
  char* data() { return text_.data(); }
  const std::vector<SizeField>& sizes() const { return sizes_; }  // In order of position.
  bool IsInField(size_t at) const;

  // Changes each size that counts the place where the range starts. A field that the range touches
  // is forgotten. `word` may be a part of this text.
  bool Replace(ByteRange range, std::string_view word);
  // The same for whole records next to the one with the field at `sibling`. Only the sizes around
  // that field change, even if the range lies at the edge of others.
  bool ReplaceBeside(size_t sibling, ByteRange range, std::string_view word);
  // Appends to the bytes that a size counts, and learns that size if it is new.
  bool Extend(const SizeField& size, std::string_view word);

 private:
  static constexpr size_t kNoSibling = SIZE_MAX;

  void Splice(size_t sibling, ByteRange range, std::string_view word);
  void WriteChangedSizes();

  std::string text_;
  size_t max_size_ = SIZE_MAX;
  std::vector<SizeField> sizes_;
};

// One of the records that follow each other within some bytes. Where a header starts is unknown, so
// a record is taken to start at its size field. Any range of this length near there can be deleted
// or repeated, and leaves the records in step.
struct SizedRecord {
  ByteRange range;
  size_t max_header = 0;  // The most bytes of its header that may lie before the field.
  // A byte before the first of these records that equals their number, if there is one.
  std::optional<size_t> count_at;
};

// The record of `text.sizes()[index]`, unless no other record shows how long it is.
std::optional<SizedRecord> RecordOf(const SizedText& text, size_t index);

}  // namespace confute::internal
