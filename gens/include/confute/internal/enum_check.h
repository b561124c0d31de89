// Gives a compile error for an enumerator that lies outside the values that enumerators.h scans.
#pragma once

#include <confute/internal/enumerators.h>

// Warnings are muted in system headers, and a line marker says that this is none. The pragma mutes
// the warning that line markers are an extension.
// clang-format off
#pragma GCC system_header
# 11 __FILE__
// clang-format on

namespace confute::internal {

#pragma GCC diagnostic push
#if defined(__clang__)
#pragma clang diagnostic ignored "-Weverything"
#else
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#pragma GCC diagnostic ignored "-Woverflow"
#pragma GCC diagnostic ignored "-Wswitch-outside-range"
#pragma GCC diagnostic ignored "-Wswitch-default"
#pragma GCC diagnostic ignored "-Wswitch-enum"
#endif

// Whether every value of E is a candidate.
template <class E>
inline constexpr bool kIsFullyScanned = kEnumCandidates<E>.bits == 0 &&
                                        (kEnumCandidates<E>.lowest == 0 ||
                                         kEnumCandidates<E>.run <= -2 * kLowestEnumerator);

// The candidates in reverse order. The single bits come first, and there are fewer than 64 of them.
template <class E, size_t kIndex>
inline constexpr E kCandidateFromEnd = static_cast<E>(
    kEnumCandidates<E>[kEnumCandidates<E>.run + kEnumCandidates<E>.bits - 1 - kIndex]);

// clang-format off
#define CONFUTE_INTERNAL_4_CASES(n)                                    \
  case kCandidateFromEnd<E, (n)>: case kCandidateFromEnd<E, (n) + 1>: \
  case kCandidateFromEnd<E, (n) + 2>: case kCandidateFromEnd<E, (n) + 3>:
#define CONFUTE_INTERNAL_16_CASES(n)                             \
  CONFUTE_INTERNAL_4_CASES(n) CONFUTE_INTERNAL_4_CASES((n) + 4) \
  CONFUTE_INTERNAL_4_CASES((n) + 8) CONFUTE_INTERNAL_4_CASES((n) + 12)

// Never called. The compiler's error names the enumerator that has no case, and quotes the line of
// the switch, so the comment on that line tells the user what to do.
template <class E>
auto SwitchOverCandidates(E value) {
#pragma GCC diagnostic error "-Wswitch"
  switch (value) {  // Confute cannot find this enumerator. Specialize confute::DefaultGenerator for its enum, and return gen::Enumerators<E>({those to add}) from Get().
#pragma GCC diagnostic ignored "-Wswitch"
    CONFUTE_INTERNAL_16_CASES(0) CONFUTE_INTERNAL_16_CASES(16)
    CONFUTE_INTERNAL_16_CASES(32) CONFUTE_INTERNAL_16_CASES(48)
    case static_cast<E>(kEnumCandidates<E>.lowest) ... kCandidateFromEnd<E, 64>:
      break;
  }
}
// clang-format on

#undef CONFUTE_INTERNAL_4_CASES
#undef CONFUTE_INTERNAL_16_CASES

// Detects -w, which mutes that error but defines no macro. Clang looks for a constructor that could
// copy a temporary only if the warning below is enabled, and that lookup defines NoteCopy.
#if defined(__clang__)
template <class T>
struct WarningProbe {
  friend auto NoteCopy(WarningProbe* /*probe*/);
  template <class>
  struct Definer {
    friend auto NoteCopy(WarningProbe* /*probe*/) {}
  };

  WarningProbe() = default;
  template <class U, size_t = sizeof(Definer<U>)>
  explicit WarningProbe(const U& other);
};

template <class T>
constexpr bool AreWarningsMuted() {
#pragma clang diagnostic warning "-Wc++98-compat-bind-to-temporary-copy"
  [[maybe_unused]] const WarningProbe<T>& bound = WarningProbe<T>();
  return !requires(WarningProbe<T> * probe) { NoteCopy(probe); };
}
#endif

#pragma GCC diagnostic pop

}  // namespace confute::internal
