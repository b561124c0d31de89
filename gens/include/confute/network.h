// Generates what a network does to packets of any type: loss, delay, reordering and duplication.
//
//   auto arrived = s.Draw("arrived", gen::Deliveries(sent, {.duplicates = true}));
//
// The same effects are the events of a stage, over a net::Network<Packet>.
#pragma once

#include <confute/stages.h>

#include <cstddef>
#include <utility>
#include <vector>

namespace confute {
namespace gen {

struct DeliveryOptions {
  size_t min_effects = 0;
  size_t max_effects = 1000;
  bool duplicates = false;
};

}  // namespace gen

namespace internal {

// Both return the positions, among the packets sent, of those that arrive.
std::vector<size_t> DrawArrivals(Source& source, size_t sent, const gen::DeliveryOptions& options);
std::vector<size_t> DrawAnyOrder(Source& source, size_t sent, size_t count);

template <class Packet>
CONFUTE_INTERNAL_UNCOVERED std::vector<Packet> PacketsAt(const std::vector<Packet>& sent,
                                                         const std::vector<size_t>& positions) {
  std::vector<Packet> packets;
  packets.reserve(positions.size());
  for (const size_t position : positions) packets.push_back(sent[position]);
  return packets;
}

}  // namespace internal

namespace net {

// The packets on their way, each known by its position among those sent.
struct Routing {
  size_t count = 0;
  size_t next = 0;  // The first that is still incoming.
  std::vector<size_t> arrived{};
  std::vector<size_t> held{};  // The newest comes first.

  // The order in which they arrive if nothing more happens. Those that are held are lost.
  std::vector<size_t> Arrivals() const;
};

template <class Packet>
class Network : public Routing {
 public:
  explicit Network(std::vector<Packet> packets)
      : Routing{.count = packets.size()}, packets_(std::move(packets)) {}

  std::vector<Packet> Delivered() const { return internal::PacketsAt(packets_, Arrivals()); }

  auto StateKey() const { return std::tie(packets_, next, arrived, held); }

 private:
  std::vector<Packet> packets_;
};

// Delivers the next incoming packet.
struct Pass {
  static Validity Precondition(const Routing& network);
  static void Apply(Routing& network);
};

// Drops the next incoming packet.
struct Lose {
  static Validity Precondition(const Routing& network);
  static void Apply(Routing& network);
};

// Delays the next incoming packet until a Release.
struct Hold {
  static Validity Precondition(const Routing& network);
  static void Apply(Routing& network);
};

// Delivers a held packet. The newest has index 0.
struct Release {
  size_t index = 0;

  void Fill(FreeFields& free, const Routing& network);
  Validity Precondition(const Routing& network) const;
  void Apply(Routing& network) const;
};

// Delivers a copy of the next incoming packet, which stays incoming.
struct Duplicate {
  static Validity Precondition(const Routing& network);
  static void Apply(Routing& network);
};

// `State` is a Network, or any class derived from Routing.
template <class State>
using Effects = Events<State, Pass, Lose, Hold, Release>;
template <class State>
using EffectsWithDuplicates = Events<State, Pass, Lose, Hold, Release, Duplicate>;

// Every loss and reordering of the next `count` packets, or of all if there are fewer.
Script AnyOrder(size_t count);

}  // namespace net

namespace gen {

// The packets as they might arrive. Shrinks towards all of them, in order.
template <class Packet>
auto Deliveries(std::vector<Packet> sent, const DeliveryOptions& options = {}) {
  return [sent = std::move(sent), options](Source& source) {
    return internal::PacketsAt(sent, internal::DrawArrivals(source, sent.size(), options));
  };
}

// Makes every loss and reordering of the first `count` packets, each from only one set of choices.
// Shrinks towards all of them, in order.
template <class Packet>
auto DeliveriesInAnyOrder(std::vector<Packet> sent, size_t count) {
  return [sent = std::move(sent), count](Source& source) {
    return internal::PacketsAt(sent, internal::DrawAnyOrder(source, sent.size(), count));
  };
}

}  // namespace gen
}  // namespace confute
