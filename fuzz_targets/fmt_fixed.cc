// fmt must print a long double in fixed notation just as printf does.
// Shows a test against a reference, and With<> choosing the generators of some parameters.

#include <confute/confute.h>
#include <fmt/format.h>

#include <cstdio>
#include <string>

namespace gen = confute::gen;
using namespace std::string_literals;

std::string Printf(const std::string& format, auto... args) {
  std::string text(std::snprintf(nullptr, 0, format.c_str(), args...), '\0');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), args...);
  return text;
}

CONFUTE_PROPERTY(FixedMatchesPrintf,
                 (long double value, int precision, int width, const std::string& sign),
                 With<"precision">(gen::Integers(0, 100)), With<"width">(gen::Integers(0, 100)),
                 With<"sign">(gen::Elements({""s, "+"s, " "s}))) {
  // printf always aligns right. Without the ">", fmt would align infinity and NaN left.
  std::string by_fmt = fmt::format(fmt::runtime("{:>" + sign + "{}.{}f}"), value, width, precision);
  std::string by_printf = Printf("%" + sign + "*.*Lf", width, precision, value);
  CONFUTE_CHECK_EQ(by_fmt, by_printf);
}
