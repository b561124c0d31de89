// Drives toml++. provider_toml.cc makes the same values.

#include <confute/confute.h>

#include "toml_driver.h"

namespace gen = confute::gen;
using namespace toml_driver;  // NOLINT(google-build-using-namespace)

static Value Values(confute::Source& s);

static Integer Integers(confute::Source& s) {
  return {s.Draw("value", gen::Any<int64_t>()), s.Draw("base", gen::Integers(0, 3))};
}

static Date Dates(confute::Source& s) {
  return {s.Draw("year", gen::Integers(0, 9999)), s.Draw("month", gen::Integers(1, 12)),
          s.Draw("day", gen::Integers(1, 31))};
}

static Time Times(confute::Source& s) {
  return {s.Draw("second", gen::Integers(0, 86'399)),
          s.Draw("nanosecond", gen::Integers(0, 999'999'999))};
}

static Moment Moments(confute::Source& s) {
  return {s.Draw("date", Dates), s.Draw("time", Times), s.Draw("has_offset", gen::Any<bool>()),
          s.Draw("offset", gen::Integers(-1439, 1439))};
}

static Entry Entries(confute::Source& s) {
  return {s.Draw("key", gen::Any<std::string>()), s.Draw("value", Values)};
}

static Array Arrays(confute::Source& s) { return {s.Draw("items", gen::Vectors(Values))}; }

static Table Tables(confute::Source& s) {
  return {s.Draw("is_inline", gen::Any<bool>()), s.Draw("entries", gen::Vectors(Entries))};
}

static Value Values(confute::Source& s) {
  auto one_of = [](auto... generators) {
    return gen::OneOf(gen::Map(generators, [](auto drawn) { return Value(std::move(drawn)); })...);
  };
  return s.Draw(one_of(gen::Any<bool>(), Integers, gen::Any<double>(), gen::Any<std::string>(),
                       Dates, Times, Moments, Arrays, Tables));
}

CONFUTE_PROPERTY(Toml,
                 (uint16_t format_flags, const std::string& path,
                  const std::vector<Entry>& entries),
                 With<"entries">(gen::Vectors(Entries))) {
  Drive(format_flags, path, entries);
}
