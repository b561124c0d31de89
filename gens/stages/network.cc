#include <confute/network.h>

#include <algorithm>

#include "engine/support/format.h"
#include "gens/stages/plan.h"

namespace confute {
namespace net {
namespace {

Validity HasIncoming(const Routing& network) {
  return network.next < network.count ? true : Invalid("no packet is incoming");
}

}  // namespace

std::vector<size_t> Routing::Arrivals() const {
  std::vector<size_t> arrivals = arrived;
  for (size_t position = next; position < count; ++position) arrivals.push_back(position);
  return arrivals;
}

Validity Pass::Precondition(const Routing& network) { return HasIncoming(network); }
void Pass::Apply(Routing& network) { network.arrived.push_back(network.next++); }

Validity Lose::Precondition(const Routing& network) { return HasIncoming(network); }
void Lose::Apply(Routing& network) { ++network.next; }

Validity Hold::Precondition(const Routing& network) { return HasIncoming(network); }
void Hold::Apply(Routing& network) { network.held.insert(network.held.begin(), network.next++); }

Validity Duplicate::Precondition(const Routing& network) { return HasIncoming(network); }
void Duplicate::Apply(Routing& network) { network.arrived.push_back(network.next); }

void Release::Fill(FreeFields& free, const Routing& network) {
  free.Draw(index, gen::Integers<size_t>(0, std::max<size_t>(network.held.size(), 1) - 1));
}

Validity Release::Precondition(const Routing& network) const {
  return index < network.held.size() ? true : Invalid("no such packet is held");
}

void Release::Apply(Routing& network) const {
  network.arrived.push_back(network.held[index]);
  network.held.erase(network.held.begin() + static_cast<ptrdiff_t>(index));
}

Script AnyOrder(size_t count) {
  return {script::Repeat(0, count, Hold{}), script::Repeat(0, count, script::Free<Release>())};
}

}  // namespace net

namespace internal {
namespace {

// With more packets than this, passing them one by one would seldom reach the last.
constexpr size_t kFewPackets = 32;

struct PassSeveral {
  size_t count = 1;

  void Fill(FreeFields& free, const net::Routing& network) {
    free.Draw(count, gen::Integers<size_t>(1, network.count));
  }
  static Validity Precondition(const net::Routing& network) {
    return net::Pass::Precondition(network);
  }
  // A count that is too high stops before the last packet, whose loss is often a special case.
  void Apply(net::Routing& network) const {
    net::Pass::Apply(network);
    for (size_t i = 1; i < count && network.next + 1 < network.count; ++i)
      net::Pass::Apply(network);
  }
};

template <class Passing>
StageModel ModelOfEffects(bool has_duplicates) {
  using net::Hold, net::Lose, net::Release, net::Routing;
  return has_duplicates
             ? ModelAccess::Of(Events<Routing, Passing, Lose, Hold, Release, net::Duplicate>())
             : ModelAccess::Of(Events<Routing, Passing, Lose, Hold, Release>());
}

}  // namespace

// Each packet either overtakes some earlier ones or is lost. Choices of 0 keep the order as sent.
std::vector<size_t> DrawAnyOrder(Source& source, size_t sent, size_t count) {
  net::Routing network = {.count = sent, .next = std::min(sent, count)};
  for (size_t position = 0; position < network.next; ++position) {
    std::vector<size_t>& arrived = network.arrived;
    const size_t overtaken = ChooserOf(source).Unsigned({}, 0, arrived.size() + 1);
    if (overtaken <= arrived.size())
      arrived.insert(arrived.end() - static_cast<ptrdiff_t>(overtaken), position);
  }
  return network.Arrivals();
}

std::vector<size_t> DrawArrivals(Source& source, size_t sent, const gen::DeliveryOptions& options) {
  if (options.min_effects > options.max_effects) {
    ReportMisuse(Format("gen::Deliveries: min_effects ({}) is above max_effects ({})",
                        options.min_effects, options.max_effects));
  }
  const Stage stage = {
      .name = "network",
      .model = sent <= kFewPackets ? ModelOfEffects<net::Pass>(options.duplicates)
                                   : ModelOfEffects<PassSeveral>(options.duplicates),
      .script =
          NodeOf(script::Repeat(options.min_effects, options.max_effects, script::AnyEvent())),
      .options = {}};
  std::any network = net::Routing{.count = sent};
  DrawStage(stage, source, network, StateOf(source).draw_name);
  return std::any_cast<net::Routing>(&network)->Arrivals();
}

}  // namespace internal
}  // namespace confute
