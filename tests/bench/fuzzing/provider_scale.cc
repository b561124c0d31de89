// The property Pairs of scale.cc, with values from FuzzedDataProvider.

#include "provider.h"
#include "scale_values.h"

static speed::Op ConsumeOp(FuzzedDataProvider& data) {
  return {data.ConsumeIntegralInRange(0, 15), data.ConsumeIntegralInRange(100, 100'000)};
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  FuzzedDataProvider data(bytes, size);
  scale::VisitPairs(ConsumeLastList(data, ConsumeOp, scale::kMaxOps));
  return 0;
}
