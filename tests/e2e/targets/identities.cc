// Properties with two bugs that end alike, or with one that is reached in several ways.

#include <confute/confute.h>

#include <climits>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

namespace {

volatile unsigned sink;
volatile size_t eight = 8;

[[gnu::noinline]] unsigned Load32(const uint8_t* bytes) {
  unsigned value = 0;
  for (size_t i = 0; i < eight / 2; ++i) value = value << 8 | bytes[i];
  return value;
}

unsigned Load16(const uint8_t* bytes) { return bytes[0] | bytes[1] << 8; }

template <unsigned (*kLoad)(const uint8_t*)>
void LoadBoth(uint8_t first, uint8_t second) {
  const std::vector<uint8_t> bytes(eight);
  if (second >= 100) sink = kLoad(&bytes[second >= 200 ? eight - 1 : 0]);  // [second]
  if (first >= 50) sink = kLoad(&bytes[first >= 100 ? eight - 1 : 0]);     // [first]
}

[[gnu::noinline]] void Step(unsigned n) {
  for (unsigned i = 0; i < 50; ++i) sink = n + i;
}

[[gnu::noinline]] void SpinWithCalls() {
  while (true) Step(1);  // [calls]
}

[[gnu::noinline]] void SpinWithBranches() {
  while (sink != 7) Step(sink % 2 == 0 ? 11 : 20);  // [branches]
}

[[gnu::noinline]] void Reserve(size_t size) {
  void* volatile const block = std::malloc(size);
  std::free(block);
}

[[gnu::noinline]] void FillOwnBuffer(size_t index) {
  volatile char buffer[8];
  buffer[index] = 1;  // [own]
}

[[gnu::noinline]] void ReadPastEnd(const std::vector<uint8_t>& bytes, bool is_wanted) {
  if (is_wanted) sink = bytes.data()[bytes.size()];
}

[[gnu::noinline]] void Descend(const uint8_t* bytes, uint8_t depth, size_t index) {
  if (depth > 0) Descend(bytes, depth - 1, index);
  sink = bytes[index];
}

char label[10];
int table[4];

[[gnu::noinline]] void Release(int* block) { delete[] block; }  // [free]

}  // namespace

// Each of these has one bug from first = 100 on, and another from second = 200 on.

CONFUTE_PROPERTY(SharesALoop, (uint8_t first, uint8_t second)) { LoadBoth<Load32>(first, second); }

CONFUTE_PROPERTY(SharesInlinedCode, (uint8_t first, uint8_t second)) {
  LoadBoth<Load16>(first, second);
}

CONFUTE_PROPERTY(Hangs, (uint8_t first, uint8_t second)) {
  if (second >= 200) SpinWithBranches();
  if (first >= 100) SpinWithCalls();
}

CONFUTE_PROPERTY(Hogs, (uint8_t first, uint8_t second)) {
  if (second >= 200) Reserve(size_t{second} << 19);
  if (first >= 100) Reserve(size_t{first} << 20);
}

// Each of these has one bug, which either value leads to.

CONFUTE_PROPERTY(OverflowsItsOwn, (uint8_t first, uint8_t second)) {
  if (second >= 200) FillOwnBuffer(eight);
  if (first >= 100) FillOwnBuffer(eight + 2);
}

CONFUTE_PROPERTY(ErrsByItself, (uint8_t first, uint8_t second)) {
  const std::vector<uint8_t> bytes(eight);
  ReadPastEnd(bytes, second >= 200);
  ReadPastEnd(bytes, first >= 100);
}

CONFUTE_PROPERTY(Recurses, (uint8_t first, uint8_t second)) {
  const std::vector<uint8_t> bytes(eight);
  Descend(bytes.data(), second / 64, eight * (first >= 100 || second >= 200));
}

// These show what a report says of an access.

CONFUTE_PROPERTY(UsesFreed, ()) {
  int* volatile const block = new int[eight];  // [new]
  Release(block);
  block[3] = 1;
}

CONFUTE_PROPERTY(MissesGlobal, ()) { sink = *static_cast<volatile int*>(table + eight - 3); }

CONFUTE_PROPERTY(CopiesPastGlobal, ()) {
  char* volatile const target = label;
  std::memset(target, 'x', sizeof(label) + eight);
}

CONFUTE_PROPERTY(WritesNearNull, ()) { *reinterpret_cast<volatile int*>(eight) = 1; }

CONFUTE_PROPERTY(WrapsHarmlessly, (uint8_t n)) {
  sink = UINT_MAX - 1 + static_cast<unsigned>(eight);
  CONFUTE_CHECK_LT(n, 200);
}
