// The example exchange_feed without stages: one list of events whose fields are drawn blindly, in
// the pipeline's ranges. $DEFECT is the defect's number.

#include <confute/confute.h>

#include <cstdlib>
#include <optional>
#include <variant>

#include "feed.h"

namespace market {
namespace {

namespace gen = confute::gen;
namespace net = confute::net;
using confute::With;

auto AnyEvents() {
  const auto security = With<"security">(gen::Integers(1, kSecurities));
  const auto level = With<"level">(gen::Integers(1, kDepth));
  const auto quantity = With<"quantity">(gen::Integers(1, kMaxQuantity));
  return gen::Vectors(
      gen::Variants(
          gen::Structs<Add>(security, level, quantity, With<"price">(gen::Integers(1, kMaxPrice)),
                            With<"orders">(gen::Integers(1, kMaxQuantity))),
          gen::Structs<Change>(security, level, quantity), gen::Structs<Delete>(security, level),
          gen::Just(Reset{}), gen::Structs<Snapshot>(security), gen::Just(SendRefresh{}),
          gen::Just(SendSnapshot{}), gen::Just(net::Pass{}), gen::Just(net::Lose{}),
          gen::Just(net::Hold{}),
          gen::Structs<net::Release>(With<"index">(gen::Integers<size_t>(0, 3)))),
      {.max_size = 80});
}

// Applies the events that are for this state. Returns whether all of those were valid.
template <class State>
bool ApplyAll(const auto& events, State& state) {
  bool are_valid = true;
  const auto apply = [&](const auto& event) {
    if constexpr (requires { event.Precondition(state); }) {
      event.Precondition(state) ? event.Apply(state) : void(are_valid = false);
    } else if constexpr (requires { event.Apply(state); }) {
      event.Apply(state);
    }
  };
  for (const auto& event : events) std::visit(apply, event);
  return are_valid;
}

// An invalid list passes, so that it is counted as a case.
void Check(const auto& events, bool needs_all_valid) {
  static const auto kDefect = static_cast<Defect>(std::atoi(std::getenv("DEFECT")));
  Exchange exchange = {.defect = kDefect};
  if (!ApplyAll(events, exchange) && needs_all_valid) return;
  Transit transit(std::move(exchange));
  if (!ApplyAll(events, transit) && needs_all_valid) return;
  CheckHandler(Feed(std::move(transit)), {.defect = kDefect});
}

using List = confute::ValueOf<decltype(AnyEvents())>;

CONFUTE_PROPERTY(Filtered, (const List& events), With<"events">(AnyEvents())) {
  Check(events, /*needs_all_valid=*/true);
}

CONFUTE_PROPERTY(Skipping, (const List& events), With<"events">(AnyEvents())) {
  Check(events, /*needs_all_valid=*/false);
}

}  // namespace
}  // namespace market
