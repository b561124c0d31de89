#include "engine/features/adopted/provider_encoder.h"

#include <confute/internal/provider_floats.h>

#include <cstring>

#include "engine/choice/floats.h"
#include "engine/features/adopted/provider_layout.h"
#include "engine/support/bytes.h"

namespace confute::internal {
namespace {

// The provider cannot make every float. Its values rise with their bits, so a binary search finds
// the nearest. That is exact for a value that came from a provider.
template <class T>
ProviderFraction NearestFraction(T value, T lo, T hi) {
  const bool is_upper = IsTakenInHalves(lo, hi) && value >= FloatAt<T>({0, true}, lo, hi);
  const auto at = [&](uint64_t bits) { return FloatAt<T>({bits, is_upper}, lo, hi); };
  uint64_t first = 0;
  for (uint64_t last = std::numeric_limits<FractionBits<T>>::max(); first < last;) {
    const uint64_t middle = first + (last - first) / 2;
    if (at(middle) < value) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  if (first > 0 && value - at(first - 1) < at(first) - value) --first;
  return {first, is_upper};
}

}  // namespace

void ProviderEncoder::PushFront(std::string_view bytes) {
  if (size() + bytes.size() <= room_) CopyBytes(out_ + front_, bytes.data(), bytes.size());
  front_ += bytes.size();
}

void ProviderEncoder::PushBack(uint64_t bits, size_t width) {
  back_ += width;
  // The provider reads backwards and takes the high byte first, which makes it little-endian.
  if (size() <= room_) CopyBytes(out_ + room_ - back_, reinterpret_cast<char*>(&bits), width);
}

// Returns whether the node can be stored. A short read before it would take its bytes, so that read
// is first padded with zeros.
bool ProviderEncoder::PrepareToWrite(const Node& node) {
  if (node.Has(kUnstored) || missing_bytes_ > kMaxPaddedRead) return false;
  for (; missing_bytes_ > 0; --missing_bytes_) PushFront({"\0", 1});
  return true;
}

template <class T>
void ProviderEncoder::WriteFloat(T value, T lo, T hi) {
  const ProviderFraction fraction = NearestFraction(value, lo, hi);
  if (IsTakenInHalves(lo, hi)) PushBack(fraction.is_in_upper_half ? 1 : 0, 1);
  PushBack(fraction.bits, sizeof(T));
}

void ProviderEncoder::WriteNumber(const Node& node, uint64_t value) {
  if (!PrepareToWrite(node)) return;
  if (node.kind != Kind::kFloat) return PushBack(value - node.lo, ProviderWidth(node.hi - node.lo));
  const double number = ToDouble(node, value);
  const double lo = ToDouble(node, node.lo);
  const double hi = ToDouble(node, node.hi);
  if (node.width == sizeof(double)) return WriteFloat(number, lo, hi);
  WriteFloat(static_cast<float>(number), static_cast<float>(lo), static_cast<float>(hi));
}

void ProviderEncoder::WriteString(const Node& node, std::string_view text) {
  if (!PrepareToWrite(node)) return;
  text = text.substr(0, node.hi);
  const Placement placement = PlacementOf(node);
  if (placement == Placement::kTail) {
    back_ += text.size();
    if (size() <= room_) CopyBytes(out_ + room_ - back_, text.data(), text.size());
  } else if (placement == Placement::kEscaped || placement == Placement::kUnknown) {
    for (const char& byte : text) {
      if (byte == kEscape) PushFront({&byte, 1});
      PushFront({&byte, 1});
    }
    if (text.size() < node.hi) PushFront({"\\\0", 2});
  } else {
    PushFront(text);
    if (placement == Placement::kSized) missing_bytes_ = node.hi - text.size();
    if (placement == Placement::kRest) missing_bytes_ = SIZE_MAX;
  }
}

void ProviderEncoder::Write(CaseView view, NodeId begin, NodeId end) {
  for (const Node& node : view.nodes.subspan(begin, end - begin)) {
    if (node.kind == Kind::kString) {
      WriteString(node, view.TextOf(node));
    } else if (node.IsValue()) {
      WriteNumber(node, node.value);
    } else if (node.kind == Kind::kBlank) {
      // A blank still takes bytes, since the harness may depend on the size of its input.
      if (PlacementOf(node) >= Placement::kEscaped) {
        WriteString(node, "");
      } else if (PrepareToWrite(node)) {
        const bool is_float = PlacementOf(node) == Placement::kFloat;
        PushBack(0, is_float ? node.width : ProviderWidth(node.hi - node.lo));
      }
    }
  }
}

std::string_view ProviderEncoder::Finish() {
  if (size() > room_ || size() == 0) return {};
  std::memmove(out_ + front_, out_ + room_ - back_, back_);
  return {out_, size()};
}

}  // namespace confute::internal
