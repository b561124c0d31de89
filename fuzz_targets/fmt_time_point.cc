// fmt must print a time point, counted in seconds, as the date and time that strftime gives.
// Shows a sanitizer naming the cause, before the wrong result reaches the check.

#include <confute/confute.h>
#include <fmt/chrono.h>

#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <string>

namespace gen = confute::gen;

// C libraries differ on how to print a year that does not have four digits.
constexpr int64_t kStartOfYear1000 = -30'610'224'000;
constexpr int64_t kEndOfYear9999 = 253'402'300'799;

// fmt prints local time up to version 9, and UTC since. This makes them the same.
[[maybe_unused]] const bool kLocalTimeIsUtc = setenv("TZ", "UTC0", 1) == 0;

std::string Strftime(const char* format, std::time_t time) {
  char text[64];
  return {text, std::strftime(text, sizeof text, format, std::gmtime(&time))};
}

CONFUTE_PROPERTY(TimePointMatchesStrftime, (int64_t seconds),
                 With<"seconds">(gen::Integers(kStartOfYear1000, kEndOfYear9999))) {
  std::chrono::sys_seconds time{std::chrono::seconds(seconds)};
  CONFUTE_CHECK_EQ(fmt::format("{:%F %T}", time), Strftime("%F %T", seconds));
}
