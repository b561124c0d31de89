// An exchange with two securities, and the events that change it.
#pragma once

#include <confute/events.h>

#include <array>
#include <vector>

#include "defect.h"
#include "messages.h"

namespace market {

inline constexpr int kSecurities = 2;  // Their ids count from 1.
inline constexpr int kMaxPrice = 100;
inline constexpr int kMaxQuantity = 100;

struct Security {
  Books books{};
  // Its books as of each message number, from 0. This is what a handler is judged by.
  std::vector<Books> history = {Books()};

  int last_number() const { return static_cast<int>(history.size()) - 1; }
};

// Messages that wait to be sent in one packet.
struct Outbox {
  std::vector<Message> messages{};
  int last_packet = 0;
};

struct Exchange {
  Defect defect = Defect::kNone;
  std::array<Security, kSecurities> securities{};
  Outbox refreshes{};
  Outbox snapshots{};
  std::vector<Packet> sent{};

  Security& operator[](int security) { return securities.at(security - 1); }
  const Security& operator[](int security) const { return securities.at(security - 1); }

  // The messages say all that has happened.
  auto StateKey() const { return std::tie(sent, refreshes, snapshots); }
  // Whether refreshes are waiting, and whether the first security has a locked book or has lost
  // its best level.
  std::array<bool, 3> Region() const;
};

struct Add {
  int security = 1;
  BookKind book = BookKind::kMulti;
  Side side = Side::kBuy;
  int level = 1;
  int quantity = 1;
  int price = 1;
  int orders = 1;

  void Fill(confute::FreeFields& free, const Exchange& exchange);
  confute::Validity Precondition(const Exchange& exchange) const;
  void Apply(Exchange& exchange) const;
};

struct Change {
  int security = 1;
  BookKind book = BookKind::kMulti;
  Side side = Side::kBuy;
  int level = 1;
  int quantity = 1;

  void Fill(confute::FreeFields& free, const Exchange& exchange);
  confute::Validity Precondition(const Exchange& exchange) const;
  void Apply(Exchange& exchange) const;
};

struct Delete {
  int security = 1;
  BookKind book = BookKind::kMulti;
  Side side = Side::kBuy;
  int level = 1;

  void Fill(confute::FreeFields& free, const Exchange& exchange);
  confute::Validity Precondition(const Exchange& exchange) const;
  void Apply(Exchange& exchange) const;
};

struct Reset {
  static void Apply(Exchange& exchange);
};

struct Snapshot {
  int security = 1;

  void Fill(confute::FreeFields& free, const Exchange& exchange);
  confute::Validity Precondition(const Exchange& exchange) const;
  void Apply(Exchange& exchange) const;
};

struct SendRefresh {
  static confute::Validity Precondition(const Exchange& exchange);
  static void Apply(Exchange& exchange);
};

struct SendSnapshot {
  static confute::Validity Precondition(const Exchange& exchange);
  static void Apply(Exchange& exchange);
};

using Trading =
    confute::Events<Exchange, Add, Change, Delete, Reset, Snapshot, SendRefresh, SendSnapshot>;

}  // namespace market
