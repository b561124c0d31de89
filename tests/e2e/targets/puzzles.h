// Ten conditions that a fuzzer has to meet, apart from any library that generates values for them.
// Each function returns whether its puzzle is solved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace puzzles {

// Keeps the compiler from merging a step's branch with the next.
inline void Step() { asm volatile(""); }

struct Op {
  int kind;  // 0..15
  int key;   // 100..100000
};
using Ops = std::vector<Op>;
inline constexpr size_t kMaxElements = 100;

inline bool Magic64(int64_t x) { return x == 0x1234567890ABCDEF; }

inline bool Word(const std::string& text) { return text == "FuzzingIsFun!"; }

// x in 1000..10^6.
inline bool Ranged(int x) { return x == 777777; }

// b in 1000..10^6, d in -50000..50000.
inline bool Nested(int a, int b, int64_t c, int d) {
  if (a != -19088743) return false;
  Step();
  if (b != 777777) return false;
  Step();
  if (c != 0x1122334455667788) return false;
  Step();
  return d == -31337;
}

inline bool Switch(uint32_t x) {
  static volatile int last_case = 0;
  switch (x) {
    case 0x01020304:
      last_case = 1;
      return false;
    case 0x7A5B3C1D:
      return true;
    case 0xF00DFACE:
      last_case = last_case + 2;
      return false;
    default:
      return false;
  }
}

inline bool Affine(int x, int y) { return 3 * int64_t{x} + y == 123456789 && y > 1000 && y < 2000; }

// One branch for each value.
template <int... kKinds>
bool HasKindsAt(const Op* op) {
  return ((Step(), (op++)->kind == kKinds) && ...);
}

inline bool Ops6(const Ops& ops) {
  for (size_t i = 0; i + 6 <= ops.size(); ++i) {
    if (HasKindsAt<3, 1, 4, 15, 9, 2>(&ops[i])) return true;
  }
  return false;
}

template <Op... kOps>
bool HasOpsAt(const Op* op) {
  return ((Step(), op->kind == kOps.kind && (Step(), (op++)->key == kOps.key)) && ...);
}

inline bool Keyed(const Ops& ops) {
  for (size_t i = 0; i + 5 <= ops.size(); ++i) {
    if (HasOpsAt<Op{3, 4242}, Op{7, 99991}, Op{1, 555}, Op{12, 31337}, Op{9, 70000}>(&ops[i]))
      return true;
  }
  return false;
}

inline bool Ascending(const std::vector<int>& items) {
  if (items.size() < 12) return false;
  for (size_t i = 1; i < items.size(); ++i) {
    if (items[i - 1] >= items[i]) return false;
  }
  return true;
}

inline bool Window(double x) { return x > 1234.5 && x < 1234.6; }

}  // namespace puzzles
