// The engine's half of FuzzedDataProvider: reads each value as clang's does, and has it recorded.

#include <confute/internal/provider.h>
#include <confute/internal/provider_floats.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/features/adopted/provider_encoder.h"
#include "engine/features/adopted/provider_recorder.h"
#include "engine/features/adopted/provider_text.h"
#include "engine/support/format.h"
#include "engine/support/literals.h"

namespace confute::internal {
namespace {

bool IsRehearsed(const ProviderRecorder* recorder) {
  return recorder != nullptr && recorder->is_rehearsal();
}

// Reads a number in [0, range] from the end of the input, which may be too short for it.
uint64_t ReadOffset(ProviderCursor& cursor, uint64_t range, const ProviderRecorder* recorder) {
  if (IsRehearsed(recorder)) return 0;
  const size_t width = std::min(ProviderWidth(range), cursor.size);
  cursor.size -= width;
  uint64_t bits = 0;
  if (recorder != nullptr) {
    for (size_t i = 0; i < width; ++i) bits |= uint64_t{cursor.data[cursor.size + i]} << 8 * i;
  } else if (width > 0) {
    // The harness may have overstated this buffer, and ASan checks memcpy even in unchecked code.
    std::memcpy(&bits, cursor.data + cursor.size, width);
  }
  return bits <= range ? bits : bits % (range + 1);
}

Node RequestFor(Kind kind, Placement placement, Tag tag) {
  Node node{};
  node.kind = kind;
  node.tag = tag;
  node.site = static_cast<uint32_t>(placement);
  return node;
}

uint64_t RecordWhole(ProviderRecorder& recorder, Node request, const IntegerRange& range,
                     uint64_t offset) {
  request.value = range.lo + offset;
  request.lo = range.lo;
  request.hi = range.hi;
  request.width = IntegerWidth(range);
  if (range.has_negatives) request.traits |= kSigned;
  const uint64_t value = recorder.Number(request);
  if (recorder.is_rehearsal()) recorder.ConsumeBytes(ProviderWidth(range.hi - range.lo));
  return value;
}

template <class T>
ProviderFraction ReadFraction(ProviderCursor& cursor, T lo, T hi,
                              const ProviderRecorder* recorder) {
  const bool is_upper = IsTakenInHalves(lo, hi) && ReadOffset(cursor, 1, recorder) == 1;
  return {ReadOffset(cursor, std::numeric_limits<FractionBits<T>>::max(), recorder), is_upper};
}

template <class T>
ProviderFraction RecordFloat(ProviderRecorder& recorder, Tag tag, ProviderFraction read, T lo,
                             T hi) {
  Node request = RequestFor(Kind::kFloat, Placement::kFloat, tag);
  request.width = sizeof(T);
  request.lo = ToBits(request, lo);
  request.hi = ToBits(request, hi);
  request.value = ToBits(request, FloatAt(read, lo, hi));
  const uint64_t value = recorder.Number(request);
  if (!recorder.is_rehearsal()) return read;
  // Encode the value and read it back, since the provider can make only some of the floats in its
  // range.
  char bytes[sizeof(T) + 1];
  ProviderEncoder encoder(bytes);
  encoder.WriteNumber(request, value);
  ProviderCursor stored = {reinterpret_cast<const uint8_t*>(bytes), encoder.Finish().size()};
  recorder.ConsumeBytes(stored.size);
  return ReadFraction(stored, lo, hi, nullptr);
}

// Records a float that no node can hold as the integers that it is made from.
template <class T>
ProviderFraction RecordFraction(ProviderRecorder& recorder, Tag tag, ProviderFraction read, T lo,
                                T hi) {
  const Node request = RequestFor(Kind::kInteger, Placement::kInteger, {});
  recorder.OpenGroup(tag);
  if (IsTakenInHalves(lo, hi)) {
    // The half is recorded as -1 or 0, so that the one that starts in the middle is the simpler.
    read.is_in_upper_half =
        RecordWhole(recorder, request, {UINT64_MAX, 0, true}, read.is_in_upper_half ? 1 : 0) == 0;
  }
  read.bits =
      RecordWhole(recorder, request, {0, std::numeric_limits<FractionBits<T>>::max()}, read.bits);
  recorder.CloseGroup();
  return read;
}

template <class T>
ProviderFraction TakeFractionAs(std::string_view type, ProviderCursor& cursor, CallSite site,
                                ProviderMethod method, T lo, T hi) {
  if (lo > hi) std::abort();
  ProviderRecorder* const recorder = ProviderRecorder::Of(cursor);
  ProviderFraction fraction = ReadFraction(cursor, lo, hi, recorder);
  if (recorder == nullptr) return fraction;
  const Tag tag = TagOfCall(site, method);
  if constexpr (sizeof(T) > sizeof(double)) {
    fraction = RecordFraction(*recorder, tag, fraction, lo, hi);
  } else {
    const bool is_finite = std::isfinite(lo) && std::isfinite(hi);
    fraction = (is_finite ? RecordFloat<T> : RecordFraction<T>)(*recorder, tag, fraction, lo, hi);
  }
  if (recorder->describing())
    recorder->Describe(NameOfCall(site, method), type, SpellFloat(FloatAt(fraction, lo, hi)));
  return fraction;
}

std::string_view Advance(ProviderCursor& cursor, size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(cursor.data), size);
  cursor = {cursor.data + size, cursor.size - size};
  return bytes;
}

std::string_view RecordString(ProviderRecorder& recorder, CallSite site, ProviderMethod method,
                              Placement placement, size_t max_size, std::string_view text) {
  const bool is_text = method == ProviderMethod::kBytesAsString ||
                       method == ProviderMethod::kRemainingBytesAsString ||
                       method == ProviderMethod::kRandomLengthString;
  Node request = RequestFor(Kind::kString, placement, TagOfCall(site, method));
  request.hi = std::min(max_size, kMaxInputBytes);
  // ConsumeData usually fills an object. Fewer bytes would not be simpler, so the size is fixed.
  if (method == ProviderMethod::kData && text.size() == max_size && !recorder.WasSizeJustQueried())
    request.lo = request.hi;
  if (is_text) request.traits |= kCharacters;
  text = recorder.String(request, text);
  if (recorder.describing()) [[unlikely]] {
    recorder.Describe(NameOfCall(site, method), is_text ? "std::string" : kRawPartType,
                      QuoteBytes(text));
  }
  return text;
}

// Leaves out the backslash and byte that end the string. A backslash that ends the input stays.
std::string_view ReadEscaped(ProviderCursor& cursor, size_t max_size) {
  size_t end = 0;
  for (size_t count = 0; count < max_size && end < cursor.size; ++count, ++end) {
    if (cursor.data[end] != kEscape || end + 1 == cursor.size) continue;
    if (cursor.data[end + 1] != kEscape) return Advance(cursor, end + 2).substr(0, end);
    ++end;
  }
  return Advance(cursor, end);
}

}  // namespace

void OpenProvider(ProviderCursor& cursor) { ProviderRecorder::Open(cursor); }

size_t BytesLeft(ProviderCursor& cursor) {
  if (ProviderRecorder* recorder = ProviderRecorder::Of(cursor)) recorder->NoteSizeQuery();
  return cursor.size;
}

uint64_t TakeInteger(ProviderCursor& cursor, CallSite site, ProviderMethod method, uint64_t lo,
                     uint64_t hi, bool is_signed) {
  if (is_signed ? static_cast<int64_t>(lo) > static_cast<int64_t>(hi) : lo > hi) std::abort();
  ProviderRecorder* const recorder = ProviderRecorder::Of(cursor);
  const uint64_t offset = ReadOffset(cursor, hi - lo, recorder);
  if (recorder == nullptr) return lo + offset;
  const uint64_t value = RecordWhole(
      *recorder, RequestFor(Kind::kInteger, Placement::kInteger, TagOfCall(site, method)),
      {lo, hi, is_signed && static_cast<int64_t>(lo) < 0}, offset);
  if (!recorder->describing()) [[likely]]
    return value;
  const std::string name = NameOfCall(site, method);
  if (method == ProviderMethod::kBool) {
    recorder->Describe(name, "bool", value != 0 ? "true" : "false");
  } else if (is_signed) {
    recorder->Describe(name, "int64_t", Format("{}", static_cast<int64_t>(value)));
  } else {
    recorder->Describe(name, "uint64_t", Format("{}", value));
  }
  return value;
}

size_t TakeIndex(ProviderCursor& cursor, CallSite site, const void* items, size_t count,
                 ItemReader read_item) {
  constexpr ProviderMethod kMethod = ProviderMethod::kPickValueInArray;
  if (count == 0) std::abort();
  ProviderRecorder* const recorder = ProviderRecorder::Of(cursor);
  size_t index = ReadOffset(cursor, count - 1, recorder);
  if (recorder == nullptr) return index;
  Node request = RequestFor(Kind::kAlternative, Placement::kIndex, TagOfCall(site, kMethod));
  request.traits = kHoldsNothing;
  index = RecordWhole(*recorder, request, {0, count - 1}, index);
  if (recorder->describing()) [[unlikely]]
    recorder->Describe(NameOfCall(site, kMethod), "auto",
                       SpellItem(read_item(items, index), index));
  return index;
}

ProviderFraction TakeFraction(ProviderCursor& cursor, CallSite site, ProviderMethod method,
                              float lo, float hi) {
  return TakeFractionAs("float", cursor, site, method, lo, hi);
}

ProviderFraction TakeFraction(ProviderCursor& cursor, CallSite site, ProviderMethod method,
                              double lo, double hi) {
  return TakeFractionAs("double", cursor, site, method, lo, hi);
}

ProviderFraction TakeFraction(ProviderCursor& cursor, CallSite site, ProviderMethod method,
                              long double lo, long double hi) {
  return TakeFractionAs("long double", cursor, site, method, lo, hi);
}

ProviderText TakeBytes(ProviderCursor& cursor, CallSite site, ProviderMethod method, size_t count) {
  ProviderRecorder* const recorder = ProviderRecorder::Of(cursor);
  std::string_view text;
  if (!IsRehearsed(recorder)) text = Advance(cursor, std::min(count, cursor.size));
  if (recorder != nullptr) {
    const Placement placement = count >= kMaxInputBytes ? Placement::kRest : Placement::kSized;
    text = RecordString(*recorder, site, method, placement, count, text);
    if (recorder->is_rehearsal()) recorder->ConsumeBytes(text.size());
  }
  return {text.data(), text.size()};
}

ProviderText TakeEscaped(ProviderCursor& cursor, CallSite site, size_t max_size) {
  constexpr ProviderMethod kMethod = ProviderMethod::kRandomLengthString;
  ProviderRecorder* const recorder = ProviderRecorder::Of(cursor);
  // A bound of remaining_bytes() grows with the input, so it is treated as no bound.
  if (recorder != nullptr && recorder->WasSizeJustQueried() && max_size == cursor.size)
    max_size = SIZE_MAX;
  std::string_view escaped;
  if (!IsRehearsed(recorder)) escaped = ReadEscaped(cursor, max_size);
  if (recorder == nullptr) return {escaped.data(), escaped.size()};

  const std::span<char> scratch = ProviderRecorder::Scratch();
  const size_t size = Unescape(scratch.data(), escaped.copy(scratch.data(), scratch.size()));
  const std::string_view text =
      RecordString(*recorder, site, kMethod, Placement::kEscaped, max_size, {scratch.data(), size});
  if (!recorder->is_rehearsal()) return {escaped.data(), escaped.size()};
  size_t end = 0;
  for (const char byte : text) {
    if (byte == kEscape) scratch[end++] = byte;
    scratch[end++] = byte;
  }
  recorder->ConsumeBytes(text.size() < max_size ? end + 2 : end);
  return {scratch.data(), end};
}

size_t Unescape(char* text, size_t size) {
  size_t end = 0;
  for (size_t i = 0; i < size; i += text[i] == kEscape ? 2 : 1) text[end++] = text[i];
  return end;
}

}  // namespace confute::internal
