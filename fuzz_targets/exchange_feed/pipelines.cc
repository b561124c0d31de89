#include "pipelines.h"

#include <vector>

namespace market {
namespace {

using namespace confute::script;  // NOLINT(google-build-using-namespace): made for this.
namespace net = confute::net;

Script FillEveryLevel() {
  std::vector<Script> events;
  for (int level = 1; level <= kDepth; ++level) {
    for (int security = 1; security <= kSecurities; ++security) {
      for (const BookKind book : {BookKind::kMulti, BookKind::kImplied}) {
        for (const Side side : {Side::kBuy, Side::kSell}) {
          events.push_back(Free(Add{security, book, side, level}, &Add::price));
          events.push_back(Maybe(SendRefresh{}));
        }
      }
    }
  }
  return events;
}

Script ModifyBetweenSnapshots() {
  const Script snapshots = {Snapshot{1}, SendSnapshot{}, Snapshot{2}, SendSnapshot{}};
  const Script change = {Free<Change>(), Maybe(SendRefresh{})};
  return {snapshots, change, change,   Free<Delete>(), Maybe(SendRefresh{}),
          change,    change, snapshots};
}

confute::Pipeline<Feed> Feeds(Defect defect, const Script& fill, const Script& modify,
                              const Script& network) {
  return confute::Pipeline(Exchange{.defect = defect})
      .Then("fill", Trading(), fill, {.per_region = 3})
      .Then("modify", Trading(), modify, {.per_region = 3})
      .Convert([](Exchange exchange) { return Transit(std::move(exchange)); })
      .Then("network", net::Effects<Transit>(), network, {.per_region = 3})
      .Convert([](Transit transit) { return Feed(std::move(transit)); });
}

}  // namespace

confute::Pipeline<Feed> StandardFeeds(Defect defect) {
  return Feeds(defect, FillEveryLevel(), ModifyBetweenSnapshots(),
               {Repeat(3, net::Pass{}), Repeat(2, AnyEvent()), Repeat(3, net::Pass{})});
}

confute::Pipeline<Feed> WideFeeds(Defect defect) {
  return Feeds(defect, FillEveryLevel(), ModifyBetweenSnapshots(), net::AnyOrder(5));
}

confute::Pipeline<Feed> FreeFeeds(Defect defect) {
  return Feeds(defect, Repeat(0, 40, OneOf({Free<Add>(), SendRefresh{}})),
               Repeat(0, 20, AnyEvent()), Repeat(0, 20, AnyEvent()));
}

}  // namespace market
