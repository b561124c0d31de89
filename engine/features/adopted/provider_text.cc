#include "engine/features/adopted/provider_text.h"

#include <cstring>

#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/limits.h"
#include "engine/support/literals.h"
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

// The result is never zero, which would mean that the field is unknown.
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
