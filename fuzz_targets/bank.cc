// A lock-order deadlock: two transfers in opposite directions each hold the lock that the other
// needs.
//
//   ./run example bank --property=Transfers --hunt

#include <confute/machine.h>

#include <array>
#include <mutex>

namespace gen = confute::gen;

constexpr int kAccounts = 4;
constexpr int kOpeningBalance = 100;

template <bool kOrdersLocks>
class Bank {
 public:
  bool Transfer(int from, int to, int amount) {
    const bool swaps = kOrdersLocks && to < from;
    const std::lock_guard first(accounts_[swaps ? to : from].mutex);
    const std::lock_guard second(accounts_[swaps ? from : to].mutex);
    if (accounts_[from].balance < amount) return false;
    accounts_[from].balance -= amount;
    accounts_[to].balance += amount;
    return true;
  }

  int Balance(int account) {
    const std::lock_guard lock(accounts_[account].mutex);
    return accounts_[account].balance;
  }

 private:
  struct Account {
    std::mutex mutex;
    int balance = kOpeningBalance;
  };
  std::array<Account, kAccounts> accounts_;
};

struct Ledger {
  std::array<int, kAccounts> gains;

  bool operator==(const Ledger&) const = default;
};

auto Accounts() { return gen::Integers(0, kAccounts - 1); }

struct Balance {
  int account;

  static Balance Draw(confute::Source& s, const Ledger& /*ledger*/) {
    return {s.Draw("account", Accounts())};
  }
  int Run(auto& bank) const { return bank.Balance(account); }
  int Apply(const Ledger& ledger) const { return kOpeningBalance + ledger.gains[account]; }
};

struct Transfer {
  int from;
  int to;
  int amount;

  static Transfer Draw(confute::Source& s, const Ledger& /*ledger*/) {
    return {s.Draw("from", Accounts()), s.Draw("to", Accounts()),
            s.Draw("amount", gen::Integers(1, 2 * kOpeningBalance))};
  }
  bool Precondition(const Ledger& /*ledger*/) const { return from != to; }
  bool Run(auto& bank) const { return bank.Transfer(from, to, amount); }
  bool Apply(Ledger& ledger) const {
    if (kOpeningBalance + ledger.gains[from] < amount) return false;
    ledger.gains[from] -= amount;
    ledger.gains[to] += amount;
    return true;
  }
};

using Banks = confute::Machine<Ledger, Balance, Transfer>;

CONFUTE_PROPERTY(Transfers, (const Banks::Parallel& program)) {
  Bank</*kOrdersLocks=*/false> bank;
  program.Run(bank);
}

CONFUTE_PROPERTY(TransfersCorrected, (const Banks::Parallel& program)) {
  Bank</*kOrdersLocks=*/true> bank;
  program.Run(bank);
}
