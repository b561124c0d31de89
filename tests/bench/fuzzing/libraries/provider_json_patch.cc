// The values of json_patch.cc from FuzzedDataProvider.

#include <bit>

#include "json_patch_driver.h"
#include "tests/bench/fuzzing/provider.h"

using namespace json_patch_driver;  // NOLINT(google-build-using-namespace)

static Value ConsumeValue(FuzzedDataProvider& data);

static Member ConsumeMember(FuzzedDataProvider& data) {
  return {data.ConsumeRandomLengthString(), ConsumeValue(data)};
}

static Value ConsumeValue(FuzzedDataProvider& data) {
  switch (data.ConsumeIntegralInRange(0, 6)) {
    case 0:
      return std::monostate();
    case 1:
      return data.ConsumeBool();
    case 2:
      return data.ConsumeIntegral<int64_t>();
    case 3:
      // ConsumeFloatingPoint gives no infinity or NaN, and hardly any small number.
      return std::bit_cast<double>(data.ConsumeIntegral<uint64_t>());
    case 4:
      return data.ConsumeRandomLengthString();
    case 5:
      return Array{ConsumeList(data, ConsumeValue)};
    default:
      return Object{ConsumeList(data, ConsumeMember)};
  }
}

static Token ConsumeToken(FuzzedDataProvider& data) {
  if (data.ConsumeBool()) return data.ConsumeRandomLengthString();
  return data.ConsumeIntegralInRange(0, kMaxIndex);
}

static Operation ConsumeOperation(FuzzedDataProvider& data) {
  return {data.ConsumeIntegralInRange(0, kLastVerb), ConsumeList(data, ConsumeToken),
          ConsumeList(data, ConsumeToken), ConsumeValue(data)};
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  FuzzedDataProvider data(bytes, size);
  const Value document = ConsumeValue(data);
  Drive(document, ConsumeLastList(data, ConsumeOperation, kMaxOperations));
  return 0;
}
