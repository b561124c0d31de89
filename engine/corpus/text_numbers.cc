#include "engine/corpus/text_numbers.h"

#include <confute/internal/float_bits.h>

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/choice/floats.h"
#include "engine/choice/nans.h"
#include "engine/support/format.h"
#include "engine/support/literals.h"

namespace confute::internal {
namespace {

template <typename Integer>
std::optional<Integer> ReadDigits(std::string_view word) {
  const bool is_hexadecimal = word.find_first_of("xX") != word.npos;
  Integer number = 0;
  const bool is_read = is_hexadecimal ? absl::SimpleHexAtoi(std::string(word), &number)
                                      : absl::SimpleAtoi(std::string(word), &number);
  return is_read ? std::optional(number) : std::nullopt;
}

std::optional<absl::int128> ReadExactly(std::string_view word) {
  if (absl::EqualsIgnoreCase(std::string(word), "true")) return 1;
  if (absl::EqualsIgnoreCase(std::string(word), "false")) return 0;
  if (word.size() == 3 && word.front() == '\'') return static_cast<uint8_t>(word[1]);
  return ReadDigits<absl::int128>(word);
}

// Follows IEEE 754: nan12 is quiet, and snan12 is signalling. A float's payload ends in f.
std::string SpellNan(const Nan& nan, bool is_single) {
  std::string name = Format("{}{}nan", nan.is_negative ? "-" : "", nan.is_signalling ? "s" : "");
  if (nan.payload == 0) return name;
  return Format("{}{}{}", name, absl::Uint128Low64(nan.payload), is_single ? "f" : "");
}

std::optional<double> ReadNanWithPayload(std::string_view word) {
  absl::string_view rest(word.data(), word.size());
  Nan nan;
  nan.is_negative = absl::ConsumePrefix(&rest, "-");
  nan.is_signalling = absl::ConsumePrefix(&rest, "s");
  const bool is_single = absl::ConsumeSuffix(&rest, "f");
  if (!absl::ConsumePrefix(&rest, "nan") || !absl::SimpleAtoi(rest, &nan.payload) ||
      nan.payload == 0 ||
      (nan.payload >> (is_single ? kPayloadBits<float> : kPayloadBits<double>)) != 0) {
    return std::nullopt;
  }
  return is_single ? AsDouble(MakeNan<float>(nan)) : MakeNan<double>(nan);
}

std::optional<double> ReadFloatingPoint(std::string_view word) {
  if (const std::optional<double> nan = ReadNanWithPayload(word)) return nan;
  if (double number = 0; absl::SimpleAtod(std::string(word), &number)) return number;
  if (!word.ends_with('f') && !word.ends_with('F')) return std::nullopt;
  word.remove_suffix(1);
  if (float number = 0; absl::SimpleAtof(std::string(word), &number)) return number;
  return std::nullopt;
}

std::optional<double> ReadWholeFloatingPoint(std::string_view word) {
  const std::optional<double> real = ReadFloatingPoint(word);
  return real && std::isfinite(*real) && std::trunc(*real) == *real ? real : std::nullopt;
}

WideNumber Widen(absl::int128 number) {
  return {.is_negative = number < 0, .bits = number < 0 ? ~number : number};
}

}  // namespace

absl::int128 WholeValueOf(const Node& node, uint64_t value) {
  return node.Has(kSigned) ? absl::int128(static_cast<int64_t>(value)) : absl::int128(value);
}

std::string SpellNumber(const Node& node, uint64_t value) {
  if (node.kind != Kind::kFloat)
    return node.Has(kSigned) ? Format("{}", static_cast<int64_t>(value)) : Format("{}", value);
  const double number = ToDouble(node, value);
  const bool is_single = node.width == 4;
  if (std::isnan(number))
    return SpellNan(is_single ? PartsOfNan(AsFloat(number)) : PartsOfNan(number), is_single);
  if (std::isinf(number)) return number < 0 ? "-inf" : "inf";
  return is_single ? SpellFloat(static_cast<float>(number)) + "f" : SpellFloat(number);
}

std::optional<absl::int128> ReadWholeNumber(std::string_view word) {
  if (const std::optional<absl::int128> number = ReadExactly(word)) return number;
  constexpr double kBeyondEveryRange = 0x1p100;
  const std::optional<double> real = ReadWholeFloatingPoint(word);
  if (!real) return std::nullopt;
  return absl::int128(std::fmin(std::fmax(*real, -kBeyondEveryRange), kBeyondEveryRange));
}

std::optional<WideNumber> ReadWideNumber(std::string_view word) {
  if (const std::optional<absl::int128> number = ReadExactly(word)) return Widen(*number);
  if (const auto number = ReadDigits<absl::uint128>(word)) return WideNumber{.bits = *number};
  const std::optional<double> real = ReadWholeFloatingPoint(word);
  if (!real || *real <= -0x1p127 || *real >= 0x1p128) return std::nullopt;
  return *real < 0 ? Widen(absl::int128(*real)) : WideNumber{.bits = absl::uint128(*real)};
}

std::optional<double> ReadRealNumber(std::string_view word) {
  if (const std::optional<double> number = ReadFloatingPoint(word)) return number;
  const std::optional<absl::int128> whole = ReadExactly(word);
  return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
}

}  // namespace confute::internal
