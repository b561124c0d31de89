// Asks for more bytes than its inputs have, and then for a number that cannot be zero.
#include <fuzzer/FuzzedDataProvider.h>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  [[maybe_unused]] static volatile int sink;
  FuzzedDataProvider provider(data, size);
  if (provider.ConsumeBool()) sink = 1;
  const auto block = provider.ConsumeBytes<uint8_t>(1000);
  const int level = provider.ConsumeIntegralInRange(5, 10);
  if (!block.empty() && block[0] > 100) sink = level;
  return 0;
}
