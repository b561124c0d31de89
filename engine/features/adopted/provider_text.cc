#include "engine/features/adopted/provider_text.h"

#include <cmath>
#include <cstring>

#include "absl/strings/ascii.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

constexpr std::string_view kMethodNames[] = {"ConsumeBool",
                                             "ConsumeIntegral",
                                             "ConsumeIntegralInRange",
                                             "ConsumeEnum",
                                             "PickValueInArray",
                                             "ConsumeProbability",
                                             "ConsumeFloatingPoint",
                                             "ConsumeFloatingPointInRange",
                                             "ConsumeBytes",
                                             "ConsumeBytesWithTerminator",
                                             "ConsumeBytesAsString",
                                             "ConsumeData",
                                             "ConsumeRemainingBytes",
                                             "ConsumeRemainingBytesAsString",
                                             "ConsumeRandomLengthString"};
static_assert(std::size(kMethodNames) ==
              static_cast<size_t>(ProviderMethod::kRandomLengthString) + 1);

// Zero would mean that it is unknown.
uint32_t ToTagField(uint64_t hash) { return static_cast<uint32_t>(hash) | 1; }

}  // namespace

std::string NameOfCall(CallSite site, ProviderMethod method) {
  return Format("{}:{} {}", BaseName(site.file), site.line,
                kMethodNames[static_cast<size_t>(method)]);
}

Tag TagOfCall(CallSite site, ProviderMethod method) {
  // Most calls come from the same file as the last.
  static const char* last_file = nullptr;
  static uint64_t file_hash = 0;
  if (site.file != last_file) [[unlikely]] {
    last_file = site.file;
    file_hash = HashBytes(BaseName(site.file));
  }
  const auto number = static_cast<uint64_t>(method);
  return {ToTagField(Mix(file_hash + (static_cast<uint64_t>(site.line) << 8 | number))),
          ToTagField(Mix(number + 1))};
}

std::string_view NameOfRawPart(Placement placement) {
  if (placement == Placement::kTail) return "end of data";
  return placement == Placement::kUnread ? "unread data" : "data";
}

Node RawPartNode(Placement placement) {
  Node node{};
  node.kind = Kind::kString;
  node.hi = kMaxInputBytes;
  node.tag = {ToTagField(HashBytes(NameOfRawPart(placement))), ToTagField(HashBytes(kRawPartType))};
  node.site = static_cast<uint32_t>(placement);
  return node;
}

std::string QuoteBytes(std::string_view bytes) {
  constexpr std::string_view kSpecial = "\"\\\n\r\t";
  constexpr std::string_view kLetters = "\"\\nrt";
  std::string text = "\"";
  for (size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<uint8_t>(bytes[i]);
    if (const size_t at = kSpecial.find(bytes[i]); at != std::string_view::npos) {
      (text += '\\') += kLetters[at];
    } else if (absl::ascii_isprint(byte)) {
      text += bytes[i];
    } else if (i + 1 < bytes.size() && absl::ascii_isxdigit(static_cast<uint8_t>(bytes[i + 1]))) {
      text += Format("\\{:03o}", byte);  // A hexadecimal escape would take in the next byte.
    } else {
      text += Format("\\x{:02x}", byte);
    }
  }
  return text + '"';
}

template <class T>
std::string SpellFloat(T value) {
  if (std::isnan(value)) return "NAN";
  if (std::isinf(value)) return value < 0 ? "-INFINITY" : "INFINITY";
  const std::string text = Format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}
template std::string SpellFloat(float value);
template std::string SpellFloat(double value);
template std::string SpellFloat(long double value);

std::string SpellItem(const PickedItem& item, size_t index) {
  const char* const text = item.text.data;
  switch (item.form) {
    case PickedItem::kSigned:
      return Format("{}", static_cast<int64_t>(item.whole));
    case PickedItem::kUnsigned:
      return Format("{}", item.whole);
    case PickedItem::kFloat:
      return SpellFloat(item.number);
    case PickedItem::kCString:
      return text == nullptr ? "nullptr" : QuoteBytes({text, strnlen(text, kMaxPrintedBytes)});
    case PickedItem::kText:
      return QuoteBytes({text, item.text.size});
    default:
      return Format("array[{}]", index);
  }
}

}  // namespace confute::internal
