#include <confute/print.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <limits>
#include <numeric>
#include <sstream>

#include "absl/numeric/int128.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/choice/nans.h"
#include "engine/support/format.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming,readability-redundant-declaration)
extern "C" __attribute__((weak)) intptr_t __msan_test_shadow(const volatile void*, size_t);

namespace confute::internal {
namespace {

constexpr int kMaxPrintDepth = 1000;
constexpr size_t kMaxPrintSize = size_t{16} << 20;

template <class T>
std::string ToChars(T value) {
  char digits[64];
  return {digits, std::to_chars(std::begin(digits), std::end(digits), value).ptr};
}

template <class T>
std::string NanLiteral(T value) {
  const auto [is_negative, is_signalling, payload] = PartsOfNan(value);
  const std::string name = Format("{}{}NAN", is_negative ? "-" : "", is_signalling ? "S" : "");
  const uint64_t high = absl::Uint128High64(payload);
  const uint64_t low = absl::Uint128Low64(payload);
  if (high != 0) return Format("{}(0x{:x}{:016x})", name, high, low);
  return low == 0 ? name : Format("{}(0x{:x})", name, low);
}

// The shortest text that reads back as the same value.
template <class T>
std::string FloatLiteral(T value) {
  if (std::isnan(value)) return NanLiteral(value);
  if (std::isinf(value)) return value < 0 ? "-INFINITY" : "INFINITY";
  const std::string text = ToChars(value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

// A numeric escape must not run on into the character that follows it.
void AppendEscaped(uint32_t code, char quote, char next, std::string& out) {
  constexpr std::string_view kControls = "\t\n\r\\";
  constexpr std::string_view kLetters = "tnr\\";
  const size_t control = code < 0x80 ? kControls.find(static_cast<char>(code)) : kControls.npos;
  if (control != kControls.npos || code == static_cast<uint32_t>(quote)) {
    (out += '\\') += control != kControls.npos ? kLetters[control] : quote;
  } else if (code >= ' ' && code <= '~') {
    out += static_cast<char>(code);
  } else {
    char escape[16];
    const char* format = absl::ascii_isxdigit(next) ? "\\%03o" : code == 0 ? "\\0" : "\\x%02x";
    out.append(escape, static_cast<size_t>(std::snprintf(escape, sizeof(escape), format, code)));
  }
}

bool IsMapped(const char* address) {
  const auto page_size = static_cast<uintptr_t>(getpagesize());
  // Round the address as a number, because UBSan reports arithmetic on a wild pointer.
  const uintptr_t page = reinterpret_cast<uintptr_t>(address) / page_size * page_size;
  return msync(reinterpret_cast<void*>(page), 1, MS_ASYNC) == 0;
}

// A char* may point to the end of a buffer and not to a string. Sanitizers are off here, so that
// reading it for a report is not itself reported as a bug.
#if defined(__clang__)
[[clang::no_sanitize("address", "memory"), gnu::noinline]]
#else
[[gnu::no_sanitize_address, gnu::noinline]]
#endif
char PeekAt(const volatile char* address) {
  return *address;
}

}  // namespace

Printer::Printer() = default;
Printer::~Printer() = default;

void Printer::Write(std::string_view text) { text_ += text; }

void Printer::Signed(int64_t value) { text_ += ToChars(value); }

void Printer::Unsigned(uint64_t value) { text_ += ToChars(value); }

#if defined(__SIZEOF_INT128__)
void Printer::Wide(Int128 value) { text_ += Format("{}", value); }
void Printer::Wide(Uint128 value) { text_ += Format("{}", value); }
#endif

void Printer::Float(float value) {
  text_ += FloatLiteral(value);
  // Without the suffix, such a literal would be read as a double of another value.
  if (std::isfinite(value) && FloatLiteral(static_cast<double>(value)) != FloatLiteral(value))
    text_ += 'f';
}

void Printer::Float(double value) { text_ += FloatLiteral(value); }

void Printer::Float(long double value) {
  if (std::isnan(value)) return Write(NanLiteral(value));
  const bool fits = !std::isfinite(value) || std::fabs(value) <= std::numeric_limits<double>::max();
  if (fits && static_cast<double>(value) == value) return Float(static_cast<double>(value));
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  stream.precision(std::numeric_limits<long double>::max_digits10);
  stream << std::showpoint << value << 'L';
  text_ += stream.str();
}

void Printer::Character(uint32_t code, std::string_view prefix) {
  (text_ += prefix) += '\'';
  AppendEscaped(code, '\'', '\'', text_);
  text_ += '\'';
}

void Printer::String(std::string_view text) {
  text_ += '"';
  for (size_t i = 0; i < text.size(); ++i) {
    AppendEscaped(static_cast<uint8_t>(text[i]), '"', i + 1 < text.size() ? text[i + 1] : '"',
                  text_);
  }
  text_ += '"';
}

void Printer::CharArray(std::string_view text) {
  // What follows a string's end is often left uninitialized.
  if (__msan_test_shadow != nullptr && __msan_test_shadow(text.data(), text.size()) >= 0)
    text = text.substr(0, static_cast<size_t>(__msan_test_shadow(text.data(), text.size())));
  while (text.ends_with('\0')) text.remove_suffix(1);
  String(text);
}

void Printer::WideString(const void* units, size_t size, size_t unit_size,
                         std::string_view prefix) {
  (text_ += prefix) += '"';
  bool follows_escape = false;
  for (size_t i = 0; i < size; ++i) {
    uint32_t code = 0;
    std::memcpy(&code, static_cast<const char*>(units) + i * unit_size, unit_size);
    // A hex digit after an escape would become part of it, so it is escaped too.
    const bool is_plain =
        code >= ' ' && code <= '~' && !(follows_escape && absl::ascii_isxdigit(code));
    is_plain ? AppendEscaped(code, '"', '"', text_) : Write(Format("\\x{:02x}", code));
    follows_escape = !is_plain;
  }
  text_ += '"';
}

bool Printer::EnumName(std::string_view type, int64_t value, const Enumerators& enumerators) {
  for (const auto& [name, known] : enumerators) {
    if (known != value) continue;
    text_ += Format("{}::{}", ShortName(type), name);
    return true;
  }
  std::vector<std::string> flags;
  auto rest = static_cast<uint64_t>(value);
  for (const auto& [name, known] : enumerators) {
    const auto bit = static_cast<uint64_t>(known);
    if (!std::has_single_bit(bit) || (rest & bit) == 0) continue;
    flags.push_back(Format("{}::{}", ShortName(type), name));
    rest &= ~bit;
  }
  if (rest != 0 || flags.empty()) return false;
  text_ += absl::StrJoin(flags, " | ");
  return true;
}

std::string SpellableName(std::string_view type) {
  return absl::StrReplaceAll(std::string(type),
                             {{"(anonymous namespace)::", ""}, {"{anonymous}::", ""}});
}

void Printer::DurationType(int64_t numerator, int64_t denominator, std::string_view count_type,
                           bool is_whole) {
  constexpr struct {
    int64_t numerator;
    int64_t denominator;
    std::string_view name;
  } kUnits[] = {{1, 1'000'000'000, "nanoseconds"},
                {1, 1'000'000, "microseconds"},
                {1, 1000, "milliseconds"},
                {1, 1, "seconds"},
                {60, 1, "minutes"},
                {3600, 1, "hours"},
                {86400, 1, "days"}};
  text_ += "std::chrono::";
  for (const auto& unit : kUnits) {
    if (is_whole && unit.numerator == numerator && unit.denominator == denominator) {
      return Write(unit.name);
    }
  }
  text_ += Format("duration<{}, std::ratio<{}, {}>>", count_type, numerator, denominator);
}

void Printer::CString(const char* text) {
  if (text == nullptr || !IsMapped(text)) return Address(text);
  std::string copy;
  const auto page_size = static_cast<uintptr_t>(getpagesize());
  for (; copy.size() < kMaxPrintSize; ++text) {
    const bool starts_page = reinterpret_cast<uintptr_t>(text) % page_size == 0;
    if ((starts_page && !IsMapped(text)) || PeekAt(text) == '\0') break;
    copy += PeekAt(text);
  }
  String(copy);
  if (copy.size() == kMaxPrintSize) text_ += "...";
}

void Printer::Address(const volatile void* address) {
  if (address == nullptr) return Write("nullptr");
  const auto number = reinterpret_cast<uintptr_t>(address);
  omissions_.push_back(
      {Omission::Kind::kAddress, {reinterpret_cast<const char*>(&number), sizeof(number)}});
  text_ += Format("0x{:x}", number);
}

void Printer::Streamed(const void* object, void (*stream)(std::ostream&, const void*)) {
  std::ostringstream text;
  stream(text, object);
  UserText(text.str());
}

void Printer::UserText(std::string_view text) {
  // Escape control characters, so that a value stays on one line and cannot control the terminal.
  for (const char c : text) {
    const auto code = static_cast<uint8_t>(c);
    code < ' ' || code == 0x7F ? AppendEscaped(code, '"', '0', text_) : text_.push_back(c);
  }
}

void Printer::NoteVariantType(std::string_view type, bool is_evident) {
  omissions_.push_back(
      {is_evident ? Omission::Kind::kEvidentType : Omission::Kind::kType, std::string(type)});
}

void Printer::Opaque(std::string_view type, std::string_view bytes) {
  omissions_.push_back({Omission::Kind::kBytes, std::string(bytes)});
  is_opaque_ = true;
  ((text_ += "<") += type) += ">";
}

bool Printer::Open() {
  if (depth_ >= kMaxPrintDepth || text_.size() > kMaxPrintSize) {
    text_ += "{...}";
    return false;
  }
  ++depth_;
  text_ += '{';
  return true;
}

bool Printer::Item(size_t index, std::string_view field) {
  if (index > 0) text_ += ", ";
  if (text_.size() > kMaxPrintSize) {
    text_ += "...";
    return false;
  }
  if (!field.empty()) ((text_ += '.') += field) += " = ";
  return true;
}

void Printer::Close() {
  --depth_;
  text_ += '}';
}

void Printer::SortItems(const std::vector<size_t>& starts) {
  if (starts.empty()) return;
  constexpr std::string_view kSeparator = ", ";
  std::vector<std::string> items;
  for (size_t i = 0; i < starts.size(); ++i) {
    const size_t end = i + 1 < starts.size() ? starts[i + 1] - kSeparator.size() : text_.size();
    items.push_back(text_.substr(starts[i], end - starts[i]));
  }
  text_.resize(starts.front());
  for (const size_t index : StableOrder(items)) (text_ += items[index]) += kSeparator;
  text_.resize(text_.size() - kSeparator.size());
}

std::vector<StructPart> PlaceParts(std::vector<StructPart> parts, const void* sample, size_t size,
                                   size_t alignment) {
  const auto round_up = [](size_t at, size_t step) { return (at + step - 1) / step * step; };
  const auto* const bytes = static_cast<const char*>(sample);
  size_t end = 0;
  size_t widest = 1;
  bool follows_field = false;
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    if (part->as_base == nullptr) {
      follows_field = true;
      part->offset = round_up(end, part->alignment);
    } else {
      // A field of a base's type would be taken for that base.
      const auto is_same = [&](const StructPart& other) { return other.print == part->print; };
      if (follows_field || std::any_of(parts.begin(), part, is_same)) return {};
      part->offset = static_cast<size_t>(static_cast<const char*>(part->as_base(sample)) - bytes);
    }
    end = std::max(end, part->offset + part->size);
    widest = std::max(widest, part->alignment);
    if (end > size || !part->holds_marker(bytes + part->offset)) return {};
  }
  if (widest != alignment || round_up(std::max<size_t>(end, 1), alignment) != size) return {};
  return parts;
}

// Sorts by the length of the text before the first comma, then by text, so that 9 comes before 10.
std::vector<size_t> StableOrder(const std::vector<std::string>& texts) {
  std::vector<size_t> order(texts.size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](size_t index) {
    const std::string_view text = texts[index];
    return std::pair(std::min(text.find(','), text.size()), text);
  };
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) { return key(a) < key(b); });
  return order;
}

}  // namespace confute::internal
