// The twenty puzzles with values from FuzzedDataProvider. The variable WORKLOAD names the puzzle.

#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "provider.h"
#include "tests/e2e/targets/more_puzzles.h"
#include "tests/e2e/targets/puzzles.h"

namespace {

using namespace puzzles;  // NOLINT(google-build-using-namespace)
using Data = FuzzedDataProvider;

int ConsumeInt(Data& data) { return data.ConsumeIntegral<int>(); }
int ConsumeAmount(Data& data) { return data.ConsumeIntegralInRange(0, 10'000); }

Op ConsumeOp(Data& data) {
  return {data.ConsumeIntegralInRange(0, 15), data.ConsumeIntegralInRange(100, 100'000)};
}

Message ConsumeMessage(Data& data) {
  switch (data.ConsumeIntegralInRange(0, 4)) {
    case 0:
      return ConsumeInt(data);
    case 1:
      return data.ConsumeRemainingBytesAsString();
    case 2:
      return Resize{data.ConsumeIntegral<uint16_t>(), data.ConsumeIntegral<uint16_t>()};
    case 3:
      return Login{data.ConsumeIntegral<uint32_t>(), data.ConsumeRandomLengthString(),
                   data.ConsumeIntegral<int64_t>()};
    default:
      return data.ConsumeFloatingPoint<double>();
  }
}

Tree ConsumeTree(Data& data) {
  return {data.ConsumeIntegral<uint8_t>(), ConsumeList(data, ConsumeTree)};
}

using Puzzle = bool (*)(Data& data);

constexpr std::pair<std::string_view, Puzzle> kPuzzles[] = {
    {"Magic64", [](Data& data) { return Magic64(data.ConsumeIntegral<int64_t>()); }},
    {"Word", [](Data& data) { return Word(data.ConsumeRemainingBytesAsString()); }},
    {"Ranged", [](Data& data) { return Ranged(data.ConsumeIntegralInRange(1000, 1'000'000)); }},
    {"Nested",
     [](Data& data) {
       const int a = ConsumeInt(data);
       const int b = data.ConsumeIntegralInRange(1000, 1'000'000);
       const auto c = data.ConsumeIntegral<int64_t>();
       return Nested(a, b, c, data.ConsumeIntegralInRange(-50'000, 50'000));
     }},
    {"Switch", [](Data& data) { return Switch(data.ConsumeIntegral<uint32_t>()); }},
    {"Affine",
     [](Data& data) {
       const int x = ConsumeInt(data);
       return Affine(x, ConsumeInt(data));
     }},
    {"Ops6", [](Data& data) { return Ops6(ConsumeLastList(data, ConsumeOp, kMaxElements)); }},
    {"Keyed", [](Data& data) { return Keyed(ConsumeLastList(data, ConsumeOp, kMaxElements)); }},
    {"Ascending",
     [](Data& data) { return Ascending(ConsumeLastList(data, ConsumeInt, kMaxElements)); }},
    {"Window", [](Data& data) { return Window(data.ConsumeFloatingPoint<double>()); }},
    {"Narrow",
     [](Data& data) {
       return Narrow({data.ConsumeIntegral<uint8_t>(), data.ConsumeIntegral<uint16_t>(),
                      data.ConsumeIntegral<int8_t>(), data.ConsumeIntegral<int16_t>()});
     }},
    {"Converted",
     [](Data& data) {
       const auto tag = data.ConsumeIntegral<uint32_t>();
       return Converted(tag, ConsumeInt(data));
     }},
    {"Request", [](Data& data) { return Request(data.ConsumeRemainingBytesAsString()); }},
    {"CaseBlind",
     [](Data& data) {
       const std::string name = data.ConsumeRandomLengthString();
       return CaseBlind(name, data.ConsumeRemainingBytesAsString());
     }},
    {"Twins",
     [](Data& data) {
       const std::string password = data.ConsumeRandomLengthString();
       return Twins(password, data.ConsumeRemainingBytesAsString());
     }},
    {"Lookup",
     [](Data& data) {
       Options options;
       while (data.remaining_bytes() > 0) {
         std::string key = data.ConsumeRandomLengthString();
         options.emplace(std::move(key), ConsumeInt(data));
       }
       return Lookup(options);
     }},
    {"Variant", [](Data& data) { return Variant(ConsumeMessage(data)); }},
    {"Deep", [](Data& data) { return Deep(ConsumeTree(data)); }},
    {"Framed",
     [](Data& data) {
       const auto length = data.ConsumeIntegral<uint32_t>();
       return Framed(length, data.ConsumeRemainingBytes<uint8_t>());
     }},
    {"Sum", [](Data& data) { return Sum(ConsumeLastList(data, ConsumeAmount, kMaxElements)); }},
};

Puzzle chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* variable = std::getenv("WORKLOAD");
  for (const auto& [name, puzzle] : kPuzzles) {
    if (variable != nullptr && name == variable) chosen = puzzle;
  }
  if (chosen == nullptr) {
    std::fputs("WORKLOAD must name a puzzle\n", stderr);
    std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  Data data(bytes, size);
  if (chosen(data)) std::abort();
  return 0;
}
