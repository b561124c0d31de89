// A harness that knows nothing of Confute, in C++11. Its own flag, --bug=NAME, picks what it does.

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#ifndef UNADOPTED
static_assert(__cplusplus == 201103L, "adoption must leave the language as it was");
#endif

namespace {

volatile int sink = 0;

void Require(bool condition) {
  if (!condition) std::abort();
}

// A harness's own names stay visible in a class that it derives from the provider.
struct Method {};
struct Text {};
struct OwnProvider : FuzzedDataProvider {
  using Result = std::pair<Method, Text>;
};
static_assert(std::is_same<OwnProvider::Result, std::pair<Method, Text>>::value,
              "the provider hides a name");

int Magic(const uint8_t* data, size_t size) {
  FuzzedDataProvider provider(data, size);
  provider.ConsumeIntegral<int>();  // [other]
  const std::string word = provider.ConsumeRandomLengthString();
  const int code = provider.ConsumeIntegralInRange(1000, 100000000);  // [code]
  const int64_t key = provider.ConsumeIntegral<int64_t>();
  if (code == 77777777 && key == -1234567890123) Require(std::strcmp(word.c_str(), "a\\b") != 0);
  return 0;
}

int Floats(const uint8_t* data, size_t size) {
  FuzzedDataProvider provider(data, size);
  provider.ConsumeFloatingPoint<double>();
  provider.ConsumeFloatingPoint<long double>();
  provider.PickValueInArray({"first", "second"});
  const float ratio = provider.ConsumeFloatingPointInRange(-8.0F, 8.0F);
  Require(ratio < 2.25F || ratio > 2.75F);
  return 0;
}

int FlagLoop(const uint8_t* data, size_t size) {
  FuzzedDataProvider provider(data, size);
  bool has_seen_seven = false;
  while (provider.ConsumeBool()) {
    const int operation = provider.ConsumeIntegralInRange(0, 9);
    for (int i = 0; i < operation % 7; ++i) provider.ConsumeIntegral<int16_t>();
    has_seen_seven |= operation == 7;
    Require(!has_seen_seven || operation != 8);
  }
  return 0;
}

int SizeLoop(const uint8_t* data, size_t size) {
  FuzzedDataProvider provider(data, size);
  int count = 0;
  while (provider.remaining_bytes() > 0) count += provider.ConsumeIntegral<int16_t>() > 999 ? 1 : 0;
  Require(count < 2);
  return 0;
}

// Keeps both ends of the input from its provider, and reads one string with a second provider.
int Parts(const uint8_t* data, size_t size) {
  if (size < 12 || data[0] != 'P' || data[size - 1] != '!') return 0;
  FuzzedDataProvider provider(data + 1, size - 2);
  const std::vector<uint8_t> inner = provider.ConsumeBytes<uint8_t>(2);
  FuzzedDataProvider second(inner.data(), inner.size());
  if (second.ConsumeBool()) Require(provider.ConsumeIntegral<int8_t>() < 5);
  return 0;
}

// The failure needs bits that the provider throws away.
int Peeks(const uint8_t* data, size_t size) {
  FuzzedDataProvider provider(data, size);
  Require(!provider.ConsumeBool() || data[size - 1] < 0x80);
  return 0;
}

int ShortRead(const uint8_t* data, size_t size) {
  FuzzedDataProvider provider(data, size);
  const std::vector<uint8_t> key = provider.ConsumeBytes<uint8_t>(4);
  if (!key.empty()) sink = key[3];  // [short read]
  return 0;
}

int Starved(const uint8_t* data, size_t size) {
  FuzzedDataProvider provider(data, size);
  const std::string key = provider.ConsumeBytesAsString(4);
  provider.ConsumeIntegral<int>();
  Require(key.empty() || key[0] != 'K');
  return 0;
}

int Overflow(const uint8_t* data, size_t size) {
  if (size > 0 && data[0] == 'R') sink = data[size];  // [overflow]
  return 0;
}

int Rejects(const uint8_t* data, size_t size) {
  if (size == 0 || data[0] != 'x') return 0;
  std::fputs("saw x\n", stderr);
  return -1;
}

const struct {
  const char* flag;
  int (*run)(const uint8_t*, size_t);
} kBugs[] = {{"--bug=magic", Magic},          {"--bug=floats", Floats},
             {"--bug=flag_loop", FlagLoop},   {"--bug=size_loop", SizeLoop},
             {"--bug=parts", Parts},          {"--bug=peeks", Peeks},
             {"--bug=short_read", ShortRead}, {"--bug=starved", Starved},
             {"--bug=overflow", Overflow},    {"--bug=rejects", Rejects}};

int (*chosen)(const uint8_t*, size_t) = nullptr;

}  // namespace

// As strict about its flags as many are.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  for (int i = 1; i < *argc; ++i) {
    const std::string word = (*argv)[i];
    if (word.compare(0, 2, "--") != 0) continue;
    chosen = nullptr;
    for (const auto& bug : kBugs) {
      if (word == bug.flag) chosen = bug.run;
    }
    Require(chosen != nullptr);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return chosen(data, size);
}
