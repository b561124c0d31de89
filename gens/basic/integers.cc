#include <confute/gen/integers.h>

namespace confute::internal {

#if defined(__SIZEOF_INT128__)
namespace {

uint64_t HighWord(Uint128 value) { return static_cast<uint64_t>(value >> 64); }
uint64_t LowWord(Uint128 value) { return static_cast<uint64_t>(value); }

bool SpansZero(Uint128 hi, bool has_negatives) {
  return has_negatives && static_cast<Int128>(hi) >= 0;
}

}  // namespace

// Draws a sign if the range has both, then the high and the low word of the magnitude. Negative
// numbers are complemented, so that a lower magnitude is always nearer to zero.
Uint128 DrawWideInteger(Chooser& chooser, Tag tag, Uint128 lo, Uint128 hi, bool has_negatives) {
  chooser.OpenGroup(tag);
  const SpanCloser closer(chooser);
  bool is_negative = has_negatives;
  if (SpansZero(hi, has_negatives)) {
    is_negative = chooser.Unsigned({}, 0, 1) == 1;
    (is_negative ? hi : lo) = is_negative ? ~Uint128{0} : 0;
  }
  const Uint128 least = is_negative ? ~hi : lo;
  const Uint128 most = is_negative ? ~lo : hi;
  const uint64_t high = chooser.Unsigned({}, HighWord(least), HighWord(most));
  const uint64_t low = chooser.Unsigned({}, high == HighWord(least) ? LowWord(least) : 0,
                                        high == HighWord(most) ? LowWord(most) : UINT64_MAX);
  const Uint128 magnitude = Uint128{high} << 64 | low;
  return is_negative ? ~magnitude : magnitude;
}

bool InvertWideInteger(Uint128 value, Uint128 hi, bool has_negatives, ChoiceList& out) {
  const bool is_negative = has_negatives && static_cast<Int128>(value) < 0;
  if (SpansZero(hi, has_negatives)) out.Integer(is_negative ? 1 : 0);
  const Uint128 magnitude = is_negative ? ~value : value;
  return out.Integer(HighWord(magnitude)) && out.Integer(LowWord(magnitude));
}
#endif

}  // namespace confute::internal
