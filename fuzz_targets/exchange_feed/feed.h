// A test case: the packets that reach the handler, and what is needed to judge it.
#pragma once

#include <confute/network.h>

#include <cstdint>
#include <string>
#include <vector>

#include "exchange.h"
#include "feed_handler.h"

namespace market {

// The exchange's packets on their way.
struct Transit : confute::net::Network<Packet> {
  explicit Transit(Exchange source) : Network(source.sent), exchange(std::move(source)) {}

  Exchange exchange;
};

struct Feed {
  explicit Feed(Transit transit);

  Exchange exchange;
  std::vector<Packet> delivered;

  const std::vector<Packet>& StateKey() const { return delivered; }
  // The kinds of transition that a correct handler makes, and the status in which it ends.
  uint32_t Region() const;
};

// Runs a handler on the feed, and fails the property if it goes wrong.
void CheckHandler(const Feed& feed, const HandlerOptions& options);

}  // namespace market

// The channel and number of each packet, such as "refresh B1, snapshot A1".
template <>
struct confute::ValuePrinter<market::Feed> {
  static std::string Print(const market::Feed& feed);
};

// The filled levels, such as "multi buy 1: 5 at 30".
template <>
struct confute::ValuePrinter<market::Books> {
  static std::string Print(const market::Books& books);
};
