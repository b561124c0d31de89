// Two free threads, each of which pays its own list of amounts into one account.
#include <confute/confute.h>
#include <confute/internal/threads.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

namespace {

using Amounts = std::vector<uint8_t>;

template <class Pay>
class Payers final : public confute::internal::ThreadWork {
 public:
  Payers(const Amounts& first, const Amounts& second, Pay pay)
      : amounts_{&first, &second}, pay_(pay) {}

  size_t ThreadCount() const override { return amounts_.size(); }
  size_t CallCount(size_t thread) const override { return amounts_[thread]->size(); }
  void Begin(size_t /*thread*/, size_t /*call*/) override {}
  void Call(size_t thread, size_t call) override { pay_(thread, (*amounts_[thread])[call]); }
  void End(size_t /*thread*/, size_t /*call*/) override {}

 private:
  std::array<const Amounts*, 2> amounts_;
  Pay pay_;
};

template <class Pay>
void PayAtOnce(const Amounts& first, const Amounts& second, Pay pay) {
  Payers payers(first, second, pay);
  confute::internal::RunFreely(payers);
}

}  // namespace

CONFUTE_PROPERTY(Unlocked, (const Amounts& first, const Amounts& second)) {
  int large_payments = 0;
  PayAtOnce(first, second, [&](size_t /*thread*/, int amount) {
    if (amount >= 100) ++large_payments;  // [race]
  });
}

// Outside the lock, both threads reach the same edges, comparisons and string hooks.
CONFUTE_PROPERTY(Locked, (const Amounts& first, const Amounts& second)) {
  std::mutex mutex;
  int large_payments = 0;
  PayAtOnce(first, second, [&](size_t /*thread*/, int amount) {
    if (amount < 100 || std::to_string(amount).find("13") != std::string::npos) return;
    const std::lock_guard lock(mutex);
    ++large_payments;
  });
}

// Each thread waits for the other to pay.
CONFUTE_PROPERTY(Stuck, (const Amounts& first, const Amounts& second)) {
  std::array<std::atomic<bool>, 2> has_paid = {first.empty(), second.empty()};
  PayAtOnce(first, second, [&](size_t thread, int /*amount*/) {
    has_paid[1 - thread].wait(false);
    has_paid[thread] = true;
    has_paid[thread].notify_all();
  });
}
