#include <confute/network.h>

#include <algorithm>

#include "gens/stages/walk.h"

namespace confute {
namespace net {
namespace {

Validity HasIncoming(const Routing& network) {
  return network.next < network.sent ? true : Invalid("no packet is incoming");
}

}  // namespace

std::vector<size_t> Routing::Arrivals() const {
  std::vector<size_t> arrivals = delivered;
  for (size_t position = next; position < sent; ++position) arrivals.push_back(position);
  return arrivals;
}

Validity Pass::Precondition(const Routing& network) { return HasIncoming(network); }
void Pass::Apply(Routing& network) { network.delivered.push_back(network.next++); }

Validity Lose::Precondition(const Routing& network) { return HasIncoming(network); }
void Lose::Apply(Routing& network) { ++network.next; }

Validity Hold::Precondition(const Routing& network) { return HasIncoming(network); }
void Hold::Apply(Routing& network) { network.held.insert(network.held.begin(), network.next++); }

Validity Duplicate::Precondition(const Routing& network) { return HasIncoming(network); }
void Duplicate::Apply(Routing& network) { network.delivered.push_back(network.next); }

void Release::Fill(FreeFields& free, const Routing& network) {
  free.Draw(index, gen::Integers<size_t>(0, std::max<size_t>(network.held.size(), 1) - 1));
}

Validity Release::Precondition(const Routing& network) const {
  return index < network.held.size() ? true : Invalid("no such packet is held");
}

void Release::Apply(Routing& network) const {
  network.delivered.push_back(network.held[index]);
  network.held.erase(network.held.begin() + static_cast<ptrdiff_t>(index));
}

Script AnyOrder(size_t count) {
  return {script::Repeat(count, Hold{}), script::Repeat(0, count, script::Free<Release>())};
}

}  // namespace net

namespace internal {
namespace {

// Each packet in turn comes next or is lost, so that zeros leave them as they were sent.
std::vector<size_t> DrawAnyOrder(Source& source, size_t sent, size_t count) {
  net::Routing network = {.sent = sent, .next = count};
  for (size_t position = 0; position < count; ++position) {
    std::vector<size_t>& arrived = network.delivered;
    const size_t overtaken = source.Draw(gen::Integers<size_t>(0, arrived.size() + 1));
    if (overtaken <= arrived.size())
      arrived.insert(arrived.end() - static_cast<ptrdiff_t>(overtaken), position);
  }
  return network.Arrivals();
}

}  // namespace

std::vector<size_t> DrawArrivals(Source& source, size_t sent, const gen::DeliveryOptions& options) {
  if (options.any_order_of_first > 0)
    return DrawAnyOrder(source, sent, std::min(sent, options.any_order_of_first));
  const Stage stage = {
      .name = "network",
      .model = options.duplicates ? ModelAccess::Of(net::EffectsWithDuplicates<net::Routing>())
                                  : ModelAccess::Of(net::Effects<net::Routing>()),
      .script =
          NodeOf(script::Repeat(options.min_effects, options.max_effects, script::AnyEvent())),
      .options = {}};
  std::any network = net::Routing{.sent = sent};
  DrawStage(stage, source, network);
  return std::any_cast<net::Routing>(&network)->Arrivals();
}

}  // namespace internal
}  // namespace confute
