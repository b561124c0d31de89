#include <confute/gen/characters.h>
#include <confute/gen/grammar.h>
#include <confute/gen/regex.h>
#include <confute/gen/unicode.h>
#include <confute/gen/words.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <chrono>
#include <cmath>
#include <complex>

#include "tests/formats/catalog.h"

namespace confute::catalog {
namespace {

using namespace std::chrono_literals;

enum class Color : int8_t { kNone = -1, kRed, kGreen = 5, kBlue = 100 };
enum class Access : uint8_t { kRead = 1, kWrite = 2, kRun = 64 };
enum class Scheme { kHttp = 80, kProxy = 8080, kMax = INT32_MAX };

template <class T>
Entry Range(std::string name, T lo, T hi) {
  return Make(std::move(name), gen::Integers(lo, hi), Between(lo, hi));
}

auto Among(std::string_view letters) {
  return [=](char c) { return letters.find(c) != std::string_view::npos; };
}

}  // namespace

std::vector<Entry> ScalarEntries() {
  using Wide = __int128;
  return {
      Make("Bool", gen::Any<bool>()),
      Make("Char", gen::Any<char>()),
      Make("Char16", gen::Any<char16_t>()),
      Make("Byte", gen::Any<std::byte>()),
      Make("Int8", gen::Any<int8_t>()),
      Make("Uint16", gen::Any<uint16_t>()),
      Make("Int32", gen::Any<int32_t>()),
      Make("Uint64", gen::Any<uint64_t>()),
      Make("Int128", gen::Any<Wide>()),
      Range("OneInteger", 7, 7),
      Range("SmallRange", 3, 9),
      Range("NegativeRange", -300, -20),
      Range("RangeAcrossZero", -5, 70'000),
      Range<int64_t>("LongRange", 1000, 5'000'000'000),
      Range<Wide>("WideRange", -5, Wide{1} << 70),
      Make("NonZero", gen::NonZero(-3, 4), [](int x) { return x != 0 && x >= -3 && x <= 4; }),
      Make("NonZeroFloat", gen::NonZero(-1.0, 2.0), [](double x) { return x != 0; }),
      Make("Enumerators", gen::Enumerators({Scheme::kProxy})),
      Make("Float", gen::Any<float>()),
      Make("Double", gen::Any<double>()),
      Make("LongDouble", gen::Any<long double>()),
      Make("FloatRange", gen::Floats(0.5, 8.0, {.exclude_max = true}),
           [](double x) { return x >= 0.5 && x < 8; }),
      Make("FiniteFloat", gen::Floats<float>({.allow_infinity = false, .allow_subnormal = false}),
           [](float x) { return x == 0 || std::isnormal(x); }),
      Make("Complex", gen::Any<std::complex<float>>()),
      Make("Enum", gen::Any<Color>(),
           [](Color color) {
             return Among({"\xFF\0\5\x64", 4})(static_cast<char>(color));
           }),
      Make("Flags", gen::Flags<Access>(),
           [](Access a) { return (static_cast<int>(a) & ~67) == 0; }),
      Make("Bitset", gen::Any<std::bitset<11>>()),
      Make("Durations", gen::Durations(1s, 5min), Between<std::chrono::seconds>(1s, 5min)),
      Make("TimePoints", gen::Any<std::chrono::sys_seconds>()),
      Make("RandomBits", [](Source& s) { return s(); }),

      Make("String", gen::Any<std::string>()),
      Make("U16String", gen::Any<std::u16string>()),
      Make("CString", gen::Any<const char*>(), [](const char* text) { return text != nullptr; }),
      Make("Text", gen::Text(), Sized(0, SIZE_MAX, [](uint8_t c) { return c < 0x80; })),
      Make("TextOfAlphabet", gen::Text({.min_size = 2, .max_size = 9, .alphabet = "xyz1"}),
           Sized(2, 9, Among("xyz1"))),
      Make("TextBeyondAscii", gen::Text({.max_size = 4, .alphabet = "aé€"}), Sized(0, 12)),
      Make("Bytes", gen::Bytes({.min_size = 1, .max_size = 300}), Sized(1, 300)),
      Make("ByteArray", gen::Any<std::array<uint8_t, 5>>()),
      Make("Rest", gen::Rest()),
      Make("Characters", gen::Characters(gen::kDigits), Between('0', '9')),
      Make("Utf8", gen::Utf8({.max_size = 6}), Sized(0, 24)),
      Make("Utf8Greek", gen::Utf8({.min_code_point = 0x3B1, .max_code_point = 0x3C9}),
           Sized(0, SIZE_MAX, [](uint8_t c) { return c >= 0x80 && c <= 0xCF; })),
      Make("Utf16", gen::Utf16({.max_size = 4}), Sized(0, 8)),
      Make("Utf32", gen::Utf32({.min_size = 1}),
           Sized(1, SIZE_MAX,
                 [](char32_t c) { return c < 0xD800 || (c > 0xDFFF && c <= 0x10FFFF); })),
      Make("Regex", gen::Regex(R"([a-f]{2,4}(-\d+|é)*\.(com|org)?)"),
           [](const std::string& text) { return std::count(text.begin(), text.end(), '.') == 1; }),
      Make("Grammar", gen::Grammar("list ::= '(' ([0-9]+ | 'x' | list)* ')'"),
           [](const std::string& text) { return text.starts_with('(') && text.ends_with(')'); }),
      Make("GrammarWithTokens",
           gen::Grammar("grammar G; s : 'if' NAME+ s?; NAME : [fi]+; SPACE : ' ' -> skip;"),
           [](const std::string& text) { return text.find("if ") != text.npos; }),
      Make("Words", gen::Words({"if", "then"}, {.max_size = 3}), Sized(0, 14, Among("if then"))),
      Make("TextWithWords", gen::TextWithWords({"<a>", "</a>"}, {.alphabet = "xy"}),
           Sized(0, SIZE_MAX, Among("</a>xy"))),
  };
}

}  // namespace confute::catalog
