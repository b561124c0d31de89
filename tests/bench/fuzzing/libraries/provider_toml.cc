// The values of toml.cc from FuzzedDataProvider.

#include <bit>

#include "tests/bench/fuzzing/provider.h"
#include "toml_driver.h"

using namespace toml_driver;  // NOLINT(google-build-using-namespace)

static Value ConsumeValue(FuzzedDataProvider& data);

static Date ConsumeDate(FuzzedDataProvider& data) {
  return {data.ConsumeIntegralInRange(0, 9999), data.ConsumeIntegralInRange(1, 12),
          data.ConsumeIntegralInRange(1, 31)};
}

static Time ConsumeTime(FuzzedDataProvider& data) {
  return {data.ConsumeIntegralInRange(0, 86'399), data.ConsumeIntegralInRange(0, 999'999'999)};
}

static Entry ConsumeEntry(FuzzedDataProvider& data) {
  return {data.ConsumeRandomLengthString(), ConsumeValue(data)};
}

static Value ConsumeValue(FuzzedDataProvider& data) {
  switch (data.ConsumeIntegralInRange(0, 8)) {
    case 0:
      return data.ConsumeBool();
    case 1:
      return Integer{data.ConsumeIntegral<int64_t>(), data.ConsumeIntegralInRange(0, 3)};
    case 2:
      // ConsumeFloatingPoint gives no infinity or NaN, and hardly any small number.
      return std::bit_cast<double>(data.ConsumeIntegral<uint64_t>());
    case 3:
      return data.ConsumeRandomLengthString();
    case 4:
      return ConsumeDate(data);
    case 5:
      return ConsumeTime(data);
    case 6:
      return Moment{ConsumeDate(data), ConsumeTime(data), data.ConsumeBool(),
                    data.ConsumeIntegralInRange(-1439, 1439)};
    case 7:
      return Array{ConsumeList(data, ConsumeValue)};
    default:
      return Table{data.ConsumeBool(), ConsumeList(data, ConsumeEntry)};
  }
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  FuzzedDataProvider data(bytes, size);
  const auto format_flags = data.ConsumeIntegral<uint16_t>();
  const std::string path = data.ConsumeRandomLengthString();
  Drive(format_flags, path, ConsumeLastList(data, ConsumeEntry));
  return 0;
}
