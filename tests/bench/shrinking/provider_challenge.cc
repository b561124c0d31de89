// The challenge as plain libFuzzer harnesses. A failure prints "values: ..." and aborts.
//
// $PROBLEM names the problem. $CALLS_FILE, if set, names a file that holds a CallCounts.

#include <fcntl.h>
#include <fuzzer/FuzzedDataProvider.h>
#include <sys/mman.h>
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <map>
#include <tuple>

#include "tests/bench/shrinking/rival_challenge.h"

namespace confute::testing {
namespace {

using Provider = FuzzedDataProvider;

// Shared through a file, because -minimize_crash starts new processes for every step.
struct CallCounts {
  uint64_t at_last_failure;
  uint64_t total;
};

[[noreturn]] void Refuse(const char* why) {
  std::fprintf(stderr, "%s\n", why);
  std::exit(2);
}

CallCounts* MapCounts() {
  static CallCounts unshared;
  const char* path = std::getenv("CALLS_FILE");
  if (path == nullptr) return &unshared;
  const int fd = open(path, O_RDWR);
  void* memory = mmap(nullptr, sizeof(CallCounts), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  if (memory == MAP_FAILED) Refuse("cannot map $CALLS_FILE");
  close(fd);
  return static_cast<CallCounts*>(memory);
}

CallCounts* const kCounts = MapCounts();

// A flag before each element, and no length in front, so that erasing bytes erases elements.
template <class Consume>
auto ConsumeList(Provider& data, Consume consume, size_t max_size = SIZE_MAX) {
  std::vector<decltype(consume(data))> items;
  while (items.size() < max_size && data.ConsumeBool()) items.push_back(consume(data));
  return items;
}

int ConsumeInt(Provider& data) { return data.ConsumeIntegral<int>(); }
int ConsumeIndex(Provider& data) { return data.ConsumeIntegralInRange(0, 10); }
int ConsumePositive(Provider& data) { return data.ConsumeIntegralInRange(1, INT_MAX); }
Ints ConsumeInts(Provider& data) { return ConsumeList(data, ConsumeInt); }
Ints ConsumeIndices(Provider& data) { return ConsumeList(data, ConsumeIndex); }
Lists ConsumeLists(Provider& data) { return ConsumeList(data, ConsumeInts); }

Shorts ConsumeShorts(Provider& data) {
  return ConsumeList(
      data, [](Provider& rest) { return rest.ConsumeIntegral<int16_t>(); }, 10);
}

Ints ConsumeCountedList(Provider& data) {
  Ints items(data.ConsumeIntegralInRange(1, 100));
  for (int& item : items) item = data.ConsumeIntegralInRange(0, 1000);
  return items;
}

Expression ConsumeOperand(Provider& data, int depth) {
  const char operation = depth == 0 ? '\0' : data.PickValueInArray({'\0', '+', '/'});
  if (operation == 0) return {0, ConsumeInt(data), {}};
  return {operation, 0, {ConsumeOperand(data, depth - 1), ConsumeOperand(data, depth - 1)}};
}

Expression ConsumeExpression(Provider& data) { return ConsumeOperand(data, kMaxExpressionDepth); }

Heap ConsumeHeapFrom(Provider& data, int least_key, int budget) {
  if (budget == 0 || !data.ConsumeBool()) return {};
  const int key = data.ConsumeIntegralInRange(least_key, INT_MAX);
  Heap left = ConsumeHeapFrom(data, key, budget / 2);
  return MakeHeap(key, left, ConsumeHeapFrom(data, key, budget / 2));
}

Heap ConsumeHeap(Provider& data) {
  return ConsumeHeapFrom(data, INT_MIN, data.ConsumeIntegralInRange(0, 20));
}

template <auto kTest, auto... kConsume>
void Harness(Provider& data) {
  // Braces fix the order in which the values are consumed.
  const std::tuple<decltype(kConsume(data))...> values{kConsume(data)...};
  ++kCounts->total;
  if (std::apply(kTest, values) != Result::kFail) return;
  kCounts->at_last_failure = kCounts->total;
  const std::string shown = std::apply([](const auto&... all) { return ShowAll(all...); }, values);
  std::fprintf(stderr, "values: %s\n", shown.c_str());
  std::abort();
}

auto ChooseHarness() {
  const std::map<std::string_view, void (*)(Provider&)> harnesses = {
      {"Reverse", Harness<Reverse, ConsumeInts>},
      {"Distinct", Harness<Distinct, ConsumeInts>},
      {"LargeUnion", Harness<LargeUnion, ConsumeLists>},
      {"NestedLists", Harness<NestedLists, ConsumeLists>},
      {"LengthList", Harness<LengthList, ConsumeCountedList>},
      {"Bound5",
       Harness<Bound5, ConsumeShorts, ConsumeShorts, ConsumeShorts, ConsumeShorts, ConsumeShorts>},
      {"Calculator", Harness<Calculator, ConsumeExpression>},
      {"Coupling", Harness<Coupling, ConsumeIndices>},
      {"Deletion", Harness<Deletion, ConsumeInts, ConsumeIndex>},
      {"DiffZero", Harness<DiffZero, ConsumePositive, ConsumePositive>},
      {"DiffSmall", Harness<DiffSmall, ConsumePositive, ConsumePositive>},
      {"DiffOne", Harness<DiffOne, ConsumePositive, ConsumePositive>},
      {"BinHeap", Harness<BinHeap, ConsumeHeap>},
  };
  const char* problem = std::getenv("PROBLEM");
  const auto found = harnesses.find(problem == nullptr ? "" : problem);
  if (found == harnesses.end()) Refuse("$PROBLEM must name a problem of the challenge");
  return found->second;
}

const auto kHarness = ChooseHarness();

}  // namespace
}  // namespace confute::testing

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  FuzzedDataProvider data(bytes, size);
  confute::testing::kHarness(data);
  return 0;
}
