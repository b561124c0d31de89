// The values of icl.cc from FuzzedDataProvider.

#include "icl_driver.h"
#include "tests/bench/fuzzing/provider.h"

using namespace icl_driver;  // NOLINT(google-build-using-namespace)

static Step ConsumeStep(FuzzedDataProvider& data) {
  const int action = data.ConsumeIntegralInRange(0, kLastAction);
  const int lower = data.ConsumeIntegralInRange(0, kMaxPoint);
  return {action, lower, data.ConsumeIntegralInRange(lower, kMaxPoint),
          data.ConsumeIntegralInRange(0, 3), data.ConsumeIntegralInRange(-kMaxAmount, kMaxAmount)};
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  FuzzedDataProvider data(bytes, size);
  Drive(ConsumeLastList(data, ConsumeStep, kMaxSteps));
  return 0;
}
