#include "engine/features/adopted/provider_recorder.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/choice/supplier.h"
#include "engine/features/adopted/provider_codec.h"
#include "engine/features/adopted/provider_text.h"
#include "engine/support/bytes.h"
#include "engine/support/literals.h"
#include "engine/support/mapping.h"

namespace confute::internal {
namespace {

// A harness may loop until its input runs out, so a rehearsal's input ends after this many draws
// beyond the guessed bytes.
constexpr uint32_t kMaxReadsPastEnd = 1024;

constinit std::atomic<ProviderRecorder*> active_recorder = nullptr;

uint32_t LabelOfFinalShortRead(CaseView script) {
  for (NodeId id = script.size(); id-- > 0;) {
    if (!script[id].Has(kUnstored)) return IsShortRead(script[id]) ? script[id].tag.label : 0;
  }
  return 0;
}

}  // namespace

ProviderRecorder::ProviderRecorder(Chooser& chooser)
    : chooser_(chooser), buffer_(chooser.buffer_), is_rehearsal_(!chooser.supplier_->input()) {
  input_ = is_rehearsal_ ? GuessInput() : *chooser.supplier_->input();
  copy_.reset(static_cast<uint8_t*>(std::malloc(input_.size())));
  CopyBytes(reinterpret_cast<char*>(copy_.get()), input_.data(), input_.size());
  buffer_.input = {.size = static_cast<uint32_t>(input_.size())};
  AppendRawPart(is_claimed_ ? Placement::kOpaque : Placement::kHead, input_);
  active_recorder.store(this, std::memory_order_release);
}

ProviderRecorder::~ProviderRecorder() {
  active_recorder.store(nullptr, std::memory_order_release);
  const std::string_view unread = buffer_.input.UnreadOf(input_);
  if (!unread.empty()) AppendRawPart(Placement::kUnread, unread);
  buffer_.input.unread_size = 0;
}

std::string_view ProviderRecorder::GuessInput() {
  const CaseView script = chooser_.supplier_->script();
  const Placement first = script.size() == 0 ? Placement::kHead : PlacementOf(script[0]);
  is_claimed_ = first == Placement::kOpaque;
  if (script.size() <= 1 && (first == Placement::kHead || first == Placement::kOpaque)) {
    const Chooser::Mark start = chooser_.GetMark();
    guess_ = chooser_.String(RawPartNode(first).tag, {});
    chooser_.Rewind(start);
  } else {
    guess_ = ProviderCodec().Encode(script);
    guess_.resize(std::min(guess_.size(), kMaxInputBytes));
    short_label_ = LabelOfFinalShortRead(script);
  }
  return guess_;
}

bool ProviderRecorder::WasOverwritten() const {
  return !SameBytes(input_, {reinterpret_cast<const char*>(data()), size()});
}

void ProviderRecorder::Open(ProviderCursor& cursor) {
  ProviderRecorder* const recorder = active_recorder.load(std::memory_order_acquire);
  if (recorder == nullptr) return;
  // A new provider may have the address of the recorded one, which is then gone.
  if (recorder->cursor_ == &cursor) recorder->cursor_ = nullptr;
  const size_t offset =
      reinterpret_cast<uintptr_t>(cursor.data) - reinterpret_cast<uintptr_t>(recorder->data());
  const bool is_over_input = offset <= recorder->size() && cursor.size <= recorder->size() - offset;
  if (is_over_input && !recorder->is_claimed_.exchange(true)) recorder->Claim(cursor, offset);
}

ProviderRecorder* ProviderRecorder::Of(const ProviderCursor& cursor) {
  ProviderRecorder* const recorder = active_recorder.load(std::memory_order_acquire);
  const bool is_recorded = recorder != nullptr && recorder->cursor_ == &cursor;
  return is_recorded && recorder->HasRoom() ? recorder : nullptr;
}

// Once the buffer is full, the rest of the input counts as unread.
bool ProviderRecorder::HasRoom() const {
  constexpr size_t kSpareNodes = 8;
  return buffer_.node_count + kSpareNodes < kMaxNodes &&
         buffer_.text_size + 2 * kMaxInputBytes < kMaxTextBytes;
}

void ProviderRecorder::Claim(ProviderCursor& cursor, size_t offset) {
  chooser_.Rewind({});
  if (offset > 0) AppendRawPart(Placement::kHead, input_.substr(0, offset));
  if (offset + cursor.size < size())
    AppendRawPart(Placement::kTail, input_.substr(offset + cursor.size));
  cursor_.store(&cursor, std::memory_order_relaxed);
  NotePosition();
}

void ProviderRecorder::NotePosition() {
  if (is_rehearsal_) return;
  const ProviderCursor& cursor = *cursor_;
  buffer_.input.unread_offset = static_cast<uint32_t>(cursor.data - data());
  buffer_.input.unread_size = static_cast<uint32_t>(cursor.size);
}

std::span<char> ProviderRecorder::Scratch() {
  static auto* const memory = new Mapping<std::array<char, 2 * kMaxInputBytes>>;
  return **memory;
}

void ProviderRecorder::ConsumeBytes(size_t size) {
  ProviderCursor& cursor = *cursor_;
  if (size > cursor.size && ++reads_past_end_ > kMaxReadsPastEnd) is_exhausted_ = true;
  if (chooser_.status() != DrawStatus::kValid) is_exhausted_ = true;
  cursor.size -= is_exhausted_ ? cursor.size : std::min(size, cursor.size);
}

void ProviderRecorder::AppendText(Node node, std::string_view text) {
  constexpr Alphabet kAll = Alphabet::All();
  char* const start = buffer_.text + buffer_.text_size;
  std::memcpy(start, &kAll, sizeof(kAll));
  CopyBytes(start + sizeof(kAll), text.data(), text.size());
  node.SetText(buffer_.text_size + sizeof(kAll), text.size());
  buffer_.text_size += static_cast<uint32_t>(sizeof(kAll) + text.size());
  last_ = buffer_.node_count;
  buffer_.nodes[buffer_.node_count++] = node;
}

void ProviderRecorder::AppendRawPart(Placement placement, std::string_view text) {
  AppendText(RawPartNode(placement), text);
  if (describing()) Describe(NameOfRawPart(placement), kRawPartType, QuoteBytes(text));
}

uint64_t ProviderRecorder::Number(Node request) {
  last_ = buffer_.node_count;
  if (is_exhausted_) {
    request.value = request.hi = request.lo;
    request.traits |= kUnstored;
  } else if (is_rehearsal_) {
    if (request.kind == Kind::kFloat) {
      chooser_.Float(request.tag, {ToDouble(request, request.lo), ToDouble(request, request.hi),
                                   request.width == sizeof(float)});
    } else if (request.kind == Kind::kAlternative) {
      chooser_.Index(request.tag, request.hi + 1);
    } else {
      chooser_.Integer(request.tag, {request.lo, request.hi, request.Has(kSigned)});
    }
    request.value = buffer_.nodes[last_].value;
  }
  request.stored_width = is_exhausted_ ? 0 : request.width;
  buffer_.nodes[last_] = request;
  buffer_.node_count = last_ + 1;
  NotePosition();
  return request.value;
}

std::string_view ProviderRecorder::String(Node request, std::string_view text) {
  const Placement placement = PlacementOf(request);
  const bool can_be_padded = placement == Placement::kSized && request.hi <= kMaxPaddedRead;
  if (is_exhausted_) {
    request.lo = request.hi = 0;
    request.traits |= kUnstored;
    AppendText(request, text = "");
  } else if (is_rehearsal_) {
    last_ = buffer_.node_count;
    const auto most = static_cast<size_t>(request.hi);
    const size_t least = can_be_padded && request.tag.label != short_label_ ? most : 0;
    text =
        chooser_.String(request.tag, {.size = {least, most}, .is_text = request.Has(kCharacters)});
    buffer_.nodes[last_] = WithValue(request, buffer_.nodes[last_].value);
  } else {
    AppendText(request, text);
  }
  // The mutator may vary the values after a short read, since its encoder pads that read.
  const bool is_short =
      IsShortRead(buffer_.nodes[last_]) && !(can_be_padded && chooser_.is_for_mutator());
  is_exhausted_ |= is_short || placement == Placement::kRest;
  NotePosition();
  return text;
}

void ProviderRecorder::OpenGroup(Tag tag) {
  group_ = buffer_.node_count;
  chooser_.OpenGroup(tag);
}

void ProviderRecorder::CloseGroup() {
  chooser_.Close();
  last_ = group_;
}

void ProviderRecorder::Describe(std::string_view name, std::string_view type,
                                std::string_view text) {
  chooser_.Describe({.nodes = last_, .text = 0, .length = 0}, {name, type, text});
}

}  // namespace confute::internal
