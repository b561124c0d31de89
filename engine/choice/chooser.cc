#include <confute/internal/chooser.h>
#include <confute/internal/substitutes.h>

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "engine/choice/case.h"
#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/recipe_layout.h"
#include "engine/choice/strings.h"
#include "engine/choice/supplier.h"
#include "engine/choice/transcript.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr const char* kTooManyChoices = "the case is over the limit on choices";
constexpr const char* kTooMuchText = "the case is over the limit on text";

// While escaping, each value is repeated for this many steps before the next is tried.
constexpr uint32_t kEscapeStride = 64;

// Generators of one type share a site, so nesting below this depth is not taken for recursion.
constexpr uint32_t kMinRecursiveNesting = 3;

// After this many zeros RandomBits gives other values, since a distribution that rejects some
// outputs would loop for ever.
constexpr uint32_t kMaxZerosInARow = 16;

uint8_t TraitIf(bool condition, Trait trait) { return condition ? trait : 0; }

}  // namespace

Chooser::Chooser(CaseBuffer& buffer, Supplier& supplier, const DrawOptions& options)
    : buffer_(buffer),
      supplier_(&supplier),
      transcript_(options.transcript),
      max_length_(options.max_length),
      fast_path_limit_(supplier.follows_spans() || options.max_length != UINT64_MAX ? 0
                                                                                    : kMaxNodes),
      open_span_(kNoNode),
      follows_spans_(supplier.follows_spans()),
      is_for_mutator_(options.is_for_mutator) {
  buffer_.node_count = 0;
  buffer_.text_size = 0;
  buffer_.schedule_size = 0;
  if (transcript_ != nullptr) transcript_->Clear();
}

inline void Chooser::CloseSupplier() {
  supplier_closed_ = true;
  fast_path_limit_ = 0;
}

inline void Chooser::PushSpan(NodeId span) {
  open_span_ = span;
  if (++depth_ == kMaxSpanDepth) [[unlikely]]
    fast_path_limit_ = 0;
}

inline Node& Chooser::Append(Kind kind, Tag tag) {
  const NodeId id = buffer_.node_count;
  if (id < kMaxNodes) [[likely]] {
    buffer_.node_count = id + 1;
  } else {
    Reject(kTooManyChoices);
    Escape();
    ++escape_steps_;
  }
  const bool is_unstored = supplier_closed_ || depth_ >= kMaxSpanDepth;
  return buffer_.nodes[id] = {0, 0, 0, tag, 0, 0, kind, 0, TraitIf(is_unstored, kUnstored), 0, {}};
}

void Chooser::AddLength(uint64_t length) {
  length_ += length;
  if (length_ > max_length_ && status_ == DrawStatus::kValid) [[unlikely]] {
    status_ = DrawStatus::kCutShort;
    CloseSupplier();
  }
}

// A generator that calls itself opens no span, so the stack is the only sign of its depth.
inline void Chooser::CheckRecursion() {
  const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (frame >= lowest_frame_) [[likely]]
    return;
  lowest_frame_ = frame;
  if (++recursion_depth_ <= kMaxRecursion) return;
  Reject("a generator recursed without end");
  Escape();
  ++escape_steps_;
}

inline bool Chooser::Decide(Node& node) {
  AddLength(1);
  node.stored_width = node.Has(kUnstored) ? 0 : node.width;
  if (substitutes_ != nullptr && status_ == DrawStatus::kValid) [[unlikely]] {
    substitutes_->Choose(node);
    return true;
  }
  if (!node.Has(kUnstored) && supplier_->Choose(node)) [[likely]]
    return true;
  DecideWithoutSupplier(node);
  return false;
}

void Chooser::DecideWithoutSupplier(Node& node) {
  if (node.kind == Kind::kFloat) {
    node.value =
        escaping_ ? FoldFloat(node, Truncate(Mix(escape_steps_), node.width)) : FloatOrigin(node);
  } else if (escaping_ && node.IsWhole()) {
    // Try values inward from both ends of the range. Once a value ends the recursion or loop, steps
    // are no longer counted, so every pending call gets that value too.
    const uint64_t attempt = escape_steps_ / kEscapeStride;
    const uint64_t offset = std::min(attempt / 2, node.hi - node.lo);
    node.value = attempt % 2 == 0 ? node.hi - offset : node.lo + offset;
  } else {
    node.value = IntegerOrigin(node);
  }
}

// The fast path for most of a fuzzer's draws: the input's next `Stored` is already in range.
template <class Stored>
[[gnu::always_inline]] inline uint64_t Chooser::FastInteger(Tag tag, uint64_t lo, uint64_t hi) {
  constexpr bool kHasNegatives = std::is_signed_v<Stored>;
  constexpr uint8_t kWidth = sizeof(Stored);
  constexpr uint8_t kTraits = kHasNegatives ? kSigned : 0;
  const char* const next = supplier_->next_byte;
  const NodeId id = buffer_.node_count;
  if (id < fast_path_limit_ && supplier_->end_of_bytes - next >= ptrdiff_t{sizeof(Stored)} &&
      reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) >= lowest_frame_) [[likely]] {
    Stored stored = 0;
    std::memcpy(&stored, next, sizeof(stored));
    const auto value = static_cast<uint64_t>(stored);  // NOLINT(bugprone-signed-char-misuse)
    if (value - lo <= hi - lo) [[likely]] {
      supplier_->next_byte = next + sizeof(Stored);
      buffer_.node_count = id + 1;
      buffer_.nodes[id] = {value, lo, hi, tag, 0, 0, Kind::kInteger, kWidth, kTraits, kWidth, {}};
      return value;
    }
  }
  return SlowInteger(tag, lo, hi, kHasNegatives);
}

[[gnu::noinline]] uint64_t Chooser::SlowInteger(Tag tag, uint64_t lo, uint64_t hi,
                                                bool has_negatives) {
  return Integer(tag, {lo, hi, has_negatives});
}

uint64_t Chooser::Unsigned(Tag tag, uint64_t lo, uint64_t hi) {
  if (hi <= UINT8_MAX) return FastInteger<uint8_t>(tag, lo, hi);
  if (hi <= UINT16_MAX) return FastInteger<uint16_t>(tag, lo, hi);
  return hi <= UINT32_MAX ? FastInteger<uint32_t>(tag, lo, hi) : FastInteger<uint64_t>(tag, lo, hi);
}

uint64_t Chooser::Signed(Tag tag, int64_t lo, int64_t hi) {
  const auto low = static_cast<uint64_t>(lo);
  const auto high = static_cast<uint64_t>(hi);
  if (lo >= INT8_MIN && hi <= INT8_MAX) return FastInteger<int8_t>(tag, low, high);
  if (lo >= INT16_MIN && hi <= INT16_MAX) return FastInteger<int16_t>(tag, low, high);
  if (lo >= INT32_MIN && hi <= INT32_MAX) return FastInteger<int32_t>(tag, low, high);
  return FastInteger<int64_t>(tag, low, high);
}

uint64_t Chooser::Integer(Tag tag, const IntegerRange& range) {
  CheckRecursion();
  Node& node = Append(Kind::kInteger, tag);
  node.lo = range.lo;
  node.hi = range.hi;
  node.width = IntegerWidth(range);
  node.traits |= TraitIf(range.has_negatives, kSigned) | TraitIf(range.is_character, kCharacters);
  Decide(node);
  return node.value;
}

double Chooser::Float(Tag tag, const FloatRange& range) {
  CheckRecursion();
  Node& node = Append(Kind::kFloat, tag);
  node.width = range.is_single ? 4 : 8;
  node.lo = ToBits(node, range.lo);
  node.hi = ToBits(node, range.hi);
  node.traits |=
      TraitIf(range.allow_nan, kAllowsNan) | TraitIf(!range.allow_subnormal, kNoSubnormals);
  Decide(node);
  return ToDouble(node);
}

std::string_view Chooser::String(Tag tag, const StringRange& range) {
  CheckRecursion();
  size_t start = buffer_.text_size;
  if (start + sizeof(Alphabet) + range.size.min > kMaxTextBytes) [[unlikely]] {
    // The buffer is free: generators have copied their strings, and a rejected case is never read.
    Reject(kTooMuchText);
    start = 0;
  }
  const size_t offset = start + sizeof(Alphabet);
  std::memcpy(buffer_.text + start, &range.alphabet, sizeof(Alphabet));

  Node& node = Append(Kind::kString, tag);
  node.lo = range.size.min;
  node.hi = std::min(range.size.max, kMaxInputBytes);
  node.traits |= TraitIf(range.is_text, kCharacters) | TraitIf(range.is_rest, kTakesRest) |
                 TraitIf(range.language != 0, kInLanguage);
  node.site = range.language;
  node.SetText(offset, 0);

  const std::span room(buffer_.text + offset, std::min<size_t>(node.hi, kMaxTextBytes - offset));
  size_t size = 0;
  if (substitutes_ != nullptr) [[unlikely]] {
    size = substitutes_->ChooseString(node, range.alphabet, room.data(), room.size());
  } else if (!node.Has(kUnstored)) {
    size = supplier_->ChooseString(node, range.alphabet, room);
  }
  FoldBytes(node, range.alphabet, room.first(size));
  if (size < node.lo) {
    std::memset(room.data() + size, SimplestByte(node, range.alphabet), node.lo - size);
    size = node.lo;
  }
  buffer_.text_size = static_cast<uint32_t>(offset + size);
  node.SetText(offset, size);
  AddLength(1 + size);
  if (range.is_rest) CloseSupplier();
  return {room.data(), size};
}

size_t Chooser::Index(Tag tag, size_t count) {
  CheckRecursion();
  Node& node = Append(Kind::kAlternative, tag);
  node.hi = count - 1;
  node.width = IntegerWidth({.hi = node.hi});
  node.traits |= kHoldsNothing;
  Decide(node);
  return node.value;
}

uint64_t Chooser::RandomBits() {
  const uint64_t bits = Integer({}, {.lo = 0, .hi = UINT64_MAX});
  zeros_in_a_row_ = bits == 0 ? zeros_in_a_row_ + 1 : 0;
  return zeros_in_a_row_ > kMaxZerosInARow ? Mix(zeros_in_a_row_) : bits;
}

void Chooser::DrawSchedule() {
  buffer_.schedule_size = static_cast<uint32_t>(supplier_->ChooseSchedule(buffer_.schedule));
}

std::string_view Chooser::schedule() const { return buffer_.view().schedule; }

void Chooser::ClearSchedule() { buffer_.schedule_size = 0; }

void Chooser::AddToSchedule(std::string_view word) {
  uint32_t size = buffer_.schedule_size;
  if (size + 1 + word.size() > kMaxScheduleBytes) return;
  if (size > 0) buffer_.schedule[size++] = ' ';
  buffer_.schedule_size = size + word.copy(buffer_.schedule + size, word.size());
}

inline void Chooser::Enter(Node& node) {
  const auto id = static_cast<NodeId>(&node - buffer_.nodes);
  if (id == kMaxNodes) [[unlikely]] {
    ++unrecorded_depth_;
    return;
  }
  if (follows_spans_ && !node.Has(kUnstored)) supplier_->Enter(node);
  node.extent = open_span_;
  node.traits |= kOpen;
  PushSpan(id);
}

inline const Node& Chooser::CloseRecordedSpan() {
  const NodeId id = open_span_;
  Node& node = buffer_.nodes[id];
  open_span_ = node.extent;
  node.extent = buffer_.node_count - id - 1;
  --depth_;
  node.traits &= ~kOpen;
  return node;
}

void Chooser::Close() {
  if (unrecorded_depth_ > 0) [[unlikely]] {
    --unrecorded_depth_;
  } else if (const Node& node = CloseRecordedSpan(); follows_spans_ && !node.Has(kUnstored)) {
    supplier_->Leave();
  }
}

[[gnu::noinline]] void Chooser::SlowOpenGroup(Tag tag) { Enter(Append(Kind::kGroup, tag)); }

void Chooser::OpenGroup(Tag tag) {
  if (buffer_.node_count >= fast_path_limit_) return SlowOpenGroup(tag);
  const NodeId id = buffer_.node_count++;
  buffer_.nodes[id] = {0, 0, 0, tag, open_span_, 0, Kind::kGroup, 0, kOpen, 0, {}};
  PushSpan(id);
}

void Chooser::OpenList(Tag tag, SizeRange size) {
  Node& node = Append(Kind::kList, tag);
  node.lo = size.min;
  node.hi = std::min<size_t>(size.max, kMaxNodes);
  Enter(node);
}

bool Chooser::NextElement(size_t count, SizeRange size) {
  if (buffer_.node_count >= fast_path_limit_ || supplier_->next_byte == supplier_->end_of_bytes ||
      *supplier_->next_byte != 1 || count >= size.max) {
    return SlowNextElement(count, size);
  }
  if (count > 0) CloseRecordedSpan();
  ++supplier_->next_byte;
  const NodeId id = buffer_.node_count++;
  buffer_.nodes[id] = {
      1, count < size.min ? 1U : 0U, 1, {}, open_span_, 0, Kind::kElement, 1, kOpen, 1, {}};
  PushSpan(id);
  return true;
}

[[gnu::noinline]] bool Chooser::SlowNextElement(size_t count, SizeRange size) {
  if (count > 0) Close();
  Node& node = Append(Kind::kElement, {});
  node.lo = count < size.min ? 1 : 0;
  node.hi = count < size.max ? 1 : 0;
  node.width = 1;
  Decide(node);
  if (node.value == 0) {
    node.kind = Kind::kEnd;
    return false;
  }
  Enter(node);
  return true;
}

bool Chooser::OmitElementSpans() {
  if (!is_for_mutator_ || depth_ + 2 >= kMaxSpanDepth) return false;
  ++depth_;
  return true;
}

void Chooser::RestoreSpans() { --depth_; }

void Chooser::CloseUnfinishedList() {
  // No end marker was decoded, so none may be encoded.
  Node& end = Append(Kind::kEnd, {}) = ListEnd();
  end.traits = kUnstored;
  end.stored_width = 0;
  Close();
}

void Chooser::AbandonList() {
  Close();
  CloseUnfinishedList();
}

void Chooser::CloseUpTo(Nesting outer) {
  unrecorded_depth_ = outer.unrecorded_depth;
  // Inner spans have greater ids. Adding one makes kNoNode the lowest.
  while (open_span_ + 1 > outer.span + 1) {
    const Kind kind = buffer_.nodes[open_span_].kind;
    if (kind == Kind::kElement) {
      AbandonList();
    } else if (kind == Kind::kList && open_span_ + 1 == buffer_.node_count) {
      CloseUnfinishedList();
    } else {
      Close();
    }
  }
  depth_ = outer.depth;
}

size_t Chooser::OpenAlternative(Tag tag, size_t count, uint32_t site, WeightsId weights) {
  CheckRecursion();
  Node& node = Append(Kind::kAlternative, tag);
  node.hi = count - 1;
  node.width = IntegerWidth({.hi = node.hi});
  node.site = site;
  node.weights = weights;
  if (!Decide(node) && !escaping_ && site != 0 && site != kFormSite) {
    node.value = ChooseFallback(count, site);
    node.traits |= kDefaulted;
  }
  Enter(node);
  return node.value;
}

// Picks an alternative once the input has run out: the first, until it is seen to recurse to this
// site, then the next, and so on.
uint32_t Chooser::ChooseFallback(size_t count, uint32_t site) {
  Fallback* const end = fallbacks_ + fallback_count_;
  Fallback* fallback =
      std::find_if(fallbacks_, end, [site](const Fallback& known) { return known.site == site; });
  const uint32_t index = fallback == end ? 0 : fallback->index;

  uint32_t nesting = 0;
  for (NodeId outer = open_span_; outer != kNoNode; outer = buffer_.nodes[outer].extent) {
    const Node& enclosing = buffer_.nodes[outer];
    if (enclosing.site != site) continue;
    if (!enclosing.Has(kDefaulted) || enclosing.value != index % count) break;
    ++nesting;
  }
  if (nesting < kMinRecursiveNesting) return index % count;

  if (fallback == end)
    fallback = fallback_count_ < kMaxFallbacks ? &fallbacks_[fallback_count_++] : end - 1;
  *fallback = {site, index + 1};
  return fallback->index % count;
}

Chooser::Mark Chooser::GetMark() const { return {buffer_.node_count, buffer_.text_size, length_}; }

void Chooser::Amend(const Mark& mark, uint64_t value) {
  if (mark.nodes >= buffer_.node_count || buffer_.nodes[mark.nodes].value == value) return;
  if (supplier_->IsEnumerating()) return NoteRepeat();
  buffer_.nodes[mark.nodes].value = value;
}

void Chooser::AmendString(const Mark& mark, std::string_view text) {
  if (mark.nodes >= buffer_.node_count) return;
  Node& node = buffer_.nodes[mark.nodes];
  if (text.size() > node.hi || node.text_offset() + text.size() > kMaxTextBytes)
    return Reject(kTooMuchText);
  length_ -= node.text_size();
  node.SetText(node.text_offset(), text.copy(buffer_.text + node.text_offset(), text.size()));
  buffer_.text_size = node.text_offset() + node.text_size();
  AddLength(text.size());
}

Chooser::Origin Chooser::LastOrigin() const {
  if (substitutes_ != nullptr) return Origin::kOther;
  if (supplier_->input()) return Origin::kInput;
  return supplier_->HasFollowedScript() ? Origin::kEdit : Origin::kOther;
}

bool Chooser::Retry(const Mark& mark) {
  if (escaping_) {
    escape_steps_ += kEscapeStride;
  } else if (substitutes_ != nullptr) {
    substitutes_->Retry();
  } else if (supplier_closed_ || depth_ >= kMaxSpanDepth || !supplier_->CanRetry()) {
    return false;
  }
  Rewind(mark);
  return true;
}

void Chooser::Rewind(const Mark& mark) {
  buffer_.node_count = mark.nodes;
  buffer_.text_size = mark.text;
  length_ = mark.length;
  if (transcript_ != nullptr) transcript_->Rewind(mark.nodes);
}

void Chooser::Reject(const char* reason) {
  CloseSupplier();
  if (status_ != DrawStatus::kValid) return;
  status_ = DrawStatus::kRejected;
  reject_reason_ = reason;
}

void Chooser::NoteRepeat() {
  if (!supplier_->IsEnumerating() || substitutes_ != nullptr || status_ != DrawStatus::kValid)
    return;
  status_ = DrawStatus::kCutShort;
  CloseSupplier();
}

void Chooser::NoteWastedChoice() {
  NoteRepeat();
  if (status_ == DrawStatus::kValid) supplier_->NoteWastedChoice();
}

void Chooser::NoteUncheckedEnum() { supplier_->NoteUncheckedEnum(); }

void Chooser::Escape() { escaping_ = true; }

void Chooser::Describe(const Mark& mark, const Description& description) {
  if (mark.nodes < buffer_.node_count) transcript_->Add(mark.nodes, description, depth_ > 0);
}

}  // namespace confute::internal
