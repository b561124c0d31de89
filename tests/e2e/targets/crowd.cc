// Properties with several bugs each. Built with -DMENDED, some of those are gone.

#include <confute/confute.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#ifdef MENDED
constexpr bool kIsMended = true;
#else
constexpr bool kIsMended = false;
#endif

struct Order {
  uint8_t kind;
  uint8_t amount;
};

[[gnu::noinline]] int Total(const std::vector<Order>& orders) {
  int total = 0;
  for (const auto [kind, amount] : orders) {
    total += amount;
    if (kind % 8 == 1 && amount > 100 && !kIsMended) {
      total -= 1;
    }
    if (kind % 8 == 6 && amount > 200) {
      total -= 2;
    }
  }
  return total;
}

// Either cause would shrink to the first.
CONFUTE_PROPERTY(Totals, (const std::vector<Order>& orders)) {
  int expected = 0;
  for (const Order order : orders) expected += order.amount;
  CONFUTE_CHECK_EQ(Total(orders), expected);
}

[[gnu::noinline]] int Average(int16_t a, int16_t b) { return static_cast<int16_t>(a + b) / 2; }
[[gnu::noinline]] int Copy(int16_t a) { return static_cast<int8_t>(a); }

// Passing runs take both branches all the time.
CONFUTE_PROPERTY(Branches, (bool copies, int16_t a, int16_t b)) {
  const int result = copies ? Copy(a) : Average(a, b);
  CONFUTE_CHECK_EQ(result, copies ? a : (a + b) / 2);
}

#ifdef MENDED
CONFUTE_PROPERTY(Reshaped, (bool is_strict, uint8_t x)) { CONFUTE_CHECK(!is_strict || x < 100); }
#else
CONFUTE_PROPERTY(Reshaped, (uint8_t x)) { CONFUTE_CHECK_LT(x, 100); }
#endif

CONFUTE_PROPERTY(DrawsOn, (confute::Source & s)) {
  const int x = s.Draw("x", confute::gen::Integers(0, 255));
  CONFUTE_CHECK(kIsMended || x < 100);
  const bool is_strict = s.Draw("is_strict", confute::gen::Any<bool>());
  CONFUTE_CHECK(!is_strict || x < 200);
}

// No edge tells these two ranges apart.
CONFUTE_PROPERTY(Ranges, (uint8_t x)) { CONFUTE_CHECK_LT(x, kIsMended ? 200 : 100); }

// Nor these two values.
CONFUTE_PROPERTY(Pairs, (uint8_t x, uint8_t y)) { CONFUTE_CHECK_EQ((x == 150) + (y == 77), 0); }

CONFUTE_PROPERTY(Moods, (uint8_t mood, uint8_t pause)) {
  if (std::getenv("LOG_RUNS") != nullptr && mood >= 100) {
    std::FILE* log = std::fopen("runs", "a");
    std::fprintf(log, "%d\n", mood);
    std::fclose(log);
    usleep(1000 * pause);
  }
  if (mood == 1) std::abort();
  if (mood == 2) sleep(1000);
  if (mood == 3) {
    for (std::vector<std::string> hoard;; usleep(100)) hoard.emplace_back(1 << 20, 'x');
  }
  if (mood == 4) {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    CONFUTE_CHECK(std::hash<std::string>()(std::to_string(now.count())) % 2 == 0);
  }
}

CONFUTE_PROPERTY(Layers, (int x, int y)) {
  CONFUTE_CHECK(x % 2 == 0);
  if (x == 1000) std::abort();
  if (x == 2000) CONFUTE_CHECK_NE(y, 777777);
}
