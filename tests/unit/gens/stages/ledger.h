// A small model for the tests of stages.
#pragma once

#include <confute/stages.h>

#include <cstdint>
#include <string>
#include <vector>

namespace confute::ledger {

enum class Coin : uint8_t { kCopper, kSilver, kGold };

struct Ledger {
  int balance = 0;
  std::vector<std::string> log{};

  int Region() const { return balance; }
};

struct Deposit {
  int amount = 1;
  Coin coin = Coin::kCopper;

  void Fill(FreeFields& free, const Ledger& /*ledger*/) {
    free.Draw(amount, gen::Integers(1, 3));
    free.Draw(coin);
  }
  void Apply(Ledger& ledger) const {
    ledger.balance += amount;
    ledger.log.push_back("+" + std::to_string(amount) + "csg"[static_cast<int>(coin)]);
  }
};

struct Withdraw {
  int amount = 1;

  void Fill(FreeFields& free, const Ledger& /*ledger*/) { free.Draw(amount, gen::Integers(1, 3)); }
  Validity Precondition(const Ledger& ledger) const {
    return amount <= ledger.balance ? true : Invalid("the money is not there");
  }
  void Apply(Ledger& ledger) const {
    ledger.balance -= amount;
    ledger.log.push_back("-" + std::to_string(amount));
  }
};

struct Remark {
  std::string text{};
  bool is_loud = false;
  double weight = 0;
  std::vector<bool> marks{};

  void Apply(Ledger& ledger) const {
    ledger.log.push_back(text + (is_loud ? "!" : "") + (weight > 0.5 ? "*" : ""));
  }
};

using Banking = Events<Ledger, Deposit, Withdraw, Remark>;

inline std::string LogOf(const Ledger& ledger) {
  std::string text;
  for (const std::string& entry : ledger.log) text += (text.empty() ? "" : " ") + entry;
  return text;
}

template <class T>
struct Suite {
  std::vector<T> cases;
  SuiteReport report;
};

template <class T>
Suite<T> SuiteOf(const Pipeline<T>& pipeline, const SuiteOptions& options = {}) {
  Suite<T> suite;
  suite.report =
      pipeline.Generate([&](T each) { suite.cases.push_back(std::move(each)); }, options);
  return suite;
}

}  // namespace confute::ledger
