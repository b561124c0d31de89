// The values of speed.cc from FuzzedDataProvider. The variable WORKLOAD names the property.

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>
#include <string_view>
#include <vector>

#include "speed_values.h"

namespace {

using namespace speed;  // NOLINT(google-build-using-namespace)

std::string ConsumeText(FuzzedDataProvider& data, size_t size) {
  std::string text = data.ConsumeBytesAsString(size);
  text.resize(size);
  return text;
}

void TwoInts(FuzzedDataProvider& data) {
  Keep(data.ConsumeIntegral<int>());
  Keep(data.ConsumeIntegral<int>());
}

void Ops(FuzzedDataProvider& data) {
  std::vector<Op> ops;
  for (size_t i = 0; i < kOps; ++i) {
    // NOLINTNEXTLINE(performance-inefficient-vector-operation): as for a list of unknown size.
    ops.push_back({data.ConsumeIntegralInRange(0, 15), data.ConsumeIntegralInRange(100, 100'000)});
  }
  Keep(ops);
}

void String(FuzzedDataProvider& data) { Keep(ConsumeText(data, kTextSize)); }

void Records(FuzzedDataProvider& data) {
  std::vector<Record> records;
  for (size_t i = 0; i < kRecords; ++i) {
    // NOLINTNEXTLINE(performance-inefficient-vector-operation)
    records.push_back({data.ConsumeIntegral<int32_t>(), data.ConsumeFloatingPoint<double>(),
                       data.ConsumeBool(), ConsumeText(data, kNameSize)});
  }
  Keep(records);
}

void (*workload)(FuzzedDataProvider& data) = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* variable = std::getenv("WORKLOAD");
  const std::string_view name = variable == nullptr ? "" : variable;
  workload = name == "Ops"       ? Ops
             : name == "String"  ? String
             : name == "Records" ? Records
                                 : TwoInts;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  FuzzedDataProvider data(bytes, size);
  workload(data);
  return 0;
}
