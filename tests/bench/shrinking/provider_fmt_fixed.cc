// The property of fuzz_targets/fmt_fixed.cc, as a plain libFuzzer harness.

#include <fmt/format.h>
#include <fuzzer/FuzzedDataProvider.h>

#include <cstdio>
#include <cstdlib>
#include <string>

static std::string Printf(const std::string& format, auto... args) {
  std::string text(std::snprintf(nullptr, 0, format.c_str(), args...), '\0');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), args...);
  return text;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  FuzzedDataProvider data(bytes, size);
  const int precision = data.ConsumeIntegralInRange(0, 100);
  const int width = data.ConsumeIntegralInRange(0, 100);
  const std::string sign = data.PickValueInArray({"", "+", " "});
  // ConsumeFloatingPoint spreads evenly over the whole range, and so gives only huge numbers.
  double number = 0;
  data.ConsumeData(&number, sizeof(number));
  const long double value = number;

  const std::string by_fmt =
      fmt::format(fmt::runtime("{:>" + sign + "{}.{}f}"), value, width, precision);
  if (by_fmt == Printf("%" + sign + "*.*Lf", width, precision, value)) return 0;
  std::fprintf(stderr, "values: %Lg; %d; %d; \"%s\"\n", value, precision, width, sign.c_str());
  std::abort();
}
