// What a network does to packets of any type: loss, delay, reordering and duplication.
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
namespace net {

// The packets on their way, each known by its position among those sent.
struct Routing {
  size_t sent = 0;
  size_t next = 0;  // The first that is still incoming.
  std::vector<size_t> delivered{};
  std::vector<size_t> held{};  // The newest comes first.

  // The order in which they arrive if nothing more happens. Those that are held are lost.
  std::vector<size_t> Arrivals() const;
};

template <class Packet>
class Network : public Routing {
 public:
  explicit Network(std::vector<Packet> packets)
      : Routing{.sent = packets.size()}, packets_(std::move(packets)) {}

  std::vector<Packet> Delivered() const {
    std::vector<Packet> packets;
    for (const size_t position : Arrivals()) packets.push_back(packets_[position]);
    return packets;
  }

  auto Key() const { return std::tie(packets_, next, delivered, held); }

 private:
  std::vector<Packet> packets_;
};

// Delivers the next incoming packet.
struct Pass {
  static Validity Precondition(const Routing& network);
  static void Apply(Routing& network);
};

// Drops it.
struct Lose {
  static Validity Precondition(const Routing& network);
  static void Apply(Routing& network);
};

// Delays it until a Release.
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

// Every loss and reordering of the next `count` packets, each in one way.
Script AnyOrder(size_t count);

}  // namespace net

namespace gen {

struct DeliveryOptions {
  size_t min_effects = 0;
  size_t max_effects = 1000;
  bool duplicates = false;
  // In place of effects: any loss and reordering of this many packets, from the first.
  size_t any_order_of_first = 0;
};

}  // namespace gen

namespace internal {

std::vector<size_t> DrawArrivals(Source& source, size_t sent, const gen::DeliveryOptions& options);

}  // namespace internal

namespace gen {

// The packets as they might arrive. Shrinks towards all of them, in order.
template <class Packet>
auto Deliveries(std::vector<Packet> sent, const DeliveryOptions& options = {}) {
  return [sent = std::move(sent), options](Source& source) CONFUTE_INTERNAL_UNCOVERED {
    std::vector<Packet> arrived;
    for (const size_t position : internal::DrawArrivals(source, sent.size(), options))
      arrived.push_back(sent[position]);
    return arrived;
  };
}

}  // namespace gen
}  // namespace confute
