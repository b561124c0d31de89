// With EDITED, a call is added in front and every line moves.
#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>
#include <string>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size < 8) return 0;
  FuzzedDataProvider provider(data, size);
#ifdef EDITED
  if (provider.ConsumeBool()) return 0;
#line 15
#endif
  const bool is_strict = provider.ConsumeBool();
  const int width = provider.ConsumeIntegralInRange(0, 100);
  const int height = provider.ConsumeIntegralInRange(0, 100);
  const auto scale = provider.ConsumeFloatingPoint<double>();
  const int depth = provider.PickValueInArray({8, 16, 24});
  int sum = 0;
  for (int rows = provider.ConsumeIntegralInRange(0, 4); rows > 0; --rows)
    sum += provider.ConsumeIntegral<int8_t>();
  const std::string name = provider.ConsumeRandomLengthString(6);
  const std::string rest = provider.ConsumeRemainingBytesAsString();
  if (is_strict && width > height && scale > 0 && depth != 8 && sum >= 0 && name < rest)
    std::abort();
  return 0;
}
