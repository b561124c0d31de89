// Default generators for Abseil's own value types, from the program's own copy of Abseil. Its
// containers, string_view, Span and BitGenRef need no header.
#pragma once

#include <confute/confute.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "absl/numeric/int128.h"
#include "absl/strings/cord.h"
#include "absl/time/time.h"

namespace confute::internal {

struct DurationParts {
  int64_t seconds;
  int64_t nanoseconds;
};

}  // namespace confute::internal

// Shrinks towards zero. Includes the two infinite durations.
template <>
struct confute::DefaultGenerator<absl::Duration> {
  static auto Get() {
    using Parts = internal::DurationParts;
    const auto finite = gen::Map(
        gen::Structs<Parts>(With<"nanoseconds">(gen::Integers<int64_t>(0, 999'999'999))),
        [](Parts parts) {
          return absl::Seconds(parts.seconds) + absl::Nanoseconds(parts.nanoseconds);
        },
        [](absl::Duration duration) {
          const timespec parts = absl::ToTimespec(duration);
          return Parts{parts.tv_sec, parts.tv_nsec};
        });
    // The second choice is padding. Without it an infinity would be shorter than any finite
    // duration, and the shrinker would prefer it.
    const auto infinite = gen::Map(
        gen::Pairs(gen::Any<bool>(), gen::Elements({false})),
        [](std::pair<bool, bool> sign) { return absl::InfiniteDuration() * (sign.first ? -1 : 1); },
        [](absl::Duration duration) { return std::pair(duration < absl::ZeroDuration(), false); });
    return gen::Weighted({15, 1}, finite, infinite);
  }
};

// Shrinks towards the Unix epoch. Includes the infinite past and future.
template <>
struct confute::DefaultGenerator<absl::Time> {
  static auto Get() {
    return gen::Map(
        gen::Any<absl::Duration>(), [](absl::Duration since) { return absl::UnixEpoch() + since; },
        [](absl::Time time) { return time - absl::UnixEpoch(); });
  }
};

#if defined(ABSL_HAVE_INTRINSIC_INT128)
template <>
struct confute::DefaultGenerator<absl::int128> {
  static auto Get() { return gen::Any<internal::Int128>(); }
};

template <>
struct confute::DefaultGenerator<absl::uint128> {
  static auto Get() { return gen::Any<internal::Uint128>(); }
};
#endif

template <>
struct confute::DefaultGenerator<absl::Cord> {
  static auto Get() {
    return gen::Map(
        gen::Any<std::string>(), [](const std::string& text) { return absl::Cord(text); },
        [](const absl::Cord& cord) { return std::string(cord); });
  }
};

template <>
struct confute::ValuePrinter<absl::Cord> {
  static std::string Print(const absl::Cord& cord) {
    return internal::PrintedText(std::string(cord));
  }
};
