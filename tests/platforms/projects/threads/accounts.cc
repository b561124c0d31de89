// Free threads that pay amounts into one account.
#include <confute/machine.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>

namespace {

struct UnlockedAccount {
  int large_payments = 0;

  void Pay(int amount) {
    if (amount >= 100) ++large_payments;  // [race]
  }
};

// Outside the lock, both threads reach the same edges, comparisons and string hooks.
struct LockedAccount {
  std::mutex mutex;
  int large_payments = 0;

  void Pay(int amount) {
    if (amount < 100 || std::to_string(amount).find("13") != std::string::npos) return;
    const std::lock_guard lock(mutex);
    ++large_payments;
  }
};

// The first to pay never leaves.
struct StuckAccount {
  std::atomic<bool> is_open = false;

  void Pay(int /*amount*/) const { is_open.wait(false); }
};

struct Pay {
  uint8_t amount;
  void Run(auto& account) const { account.Pay(amount); }
};
using Payments = confute::Machine<int, Pay>::Parallel;

auto ThreadsAlone() {
  return confute::gen::ParallelPrograms<confute::Machine<int, Pay>>(
      {.max_prefix = 0, .max_suffix = 0, .max_switches = 0});
}

}  // namespace

CONFUTE_PROPERTY(Unlocked, (const Payments& program), With<"program">(ThreadsAlone())) {
  program.RunFreely([] { return UnlockedAccount(); }, {.repeats = 3});
}

CONFUTE_PROPERTY(Locked, (const Payments& program)) {
  program.RunFreely([] { return LockedAccount(); }, {.repeats = 1});
}

CONFUTE_PROPERTY(Stuck, (const Payments& program), With<"program">(ThreadsAlone())) {
  program.RunFreely([] { return StuckAccount(); });
}
