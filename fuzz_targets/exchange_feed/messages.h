// What the exchange sends, after CME's market data protocol.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "book.h"

namespace market {

enum class Action : uint8_t { kNew, kChange, kDelete };
enum class Entry : uint8_t { kBid, kOffer, kImpliedBid, kImpliedOffer, kEmptyBook };

// One change to a book.
struct RefreshMessage {
  int security = 0;
  int number = 0;  // Each security counts its own.
  int level = 0;
  Order order{};
  Action action = Action::kNew;
  Entry entry = Entry::kEmptyBook;

  BookKind book() const {
    return entry < Entry::kImpliedBid ? BookKind::kMulti : BookKind::kImplied;
  }
  Side side() const {
    return entry == Entry::kBid || entry == Entry::kImpliedBid ? Side::kBuy : Side::kSell;
  }
};

// A security's books, as they were after the refresh with this number.
struct SnapshotMessage {
  int security = 0;
  int number = 0;
  int last_refresh_packet = 0;
  Books books{};
};

using Message = std::variant<RefreshMessage, SnapshotMessage>;

// Every packet is sent twice, on an A and a B channel.
enum class Channel : uint8_t { kRefreshA, kRefreshB, kSnapshotA, kSnapshotB };

struct Packet {
  int number = 0;
  Channel channel = Channel::kRefreshA;
  std::vector<Message> messages{};

  bool is_refresh() const { return channel < Channel::kSnapshotA; }
};

}  // namespace market
