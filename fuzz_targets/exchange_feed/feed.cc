#include "feed.h"

#include <algorithm>
#include <set>
#include <sstream>

namespace market {
namespace {

void CheckOrder(const FeedHandler& handler) {
  for (const Book* book : {&handler.books().multi, &handler.books().implied, &handler.combined()})
    CONFUTE_CHECK(IsSorted(Side::kBuy, book->buys) && IsSorted(Side::kSell, book->sells));
  const std::vector<RefreshMessage>& cache = handler.cache();
  for (size_t i = 1; i < cache.size(); ++i) CONFUTE_CHECK_LT(cache[i - 1].number, cache[i].number);
}

void CheckSafety(const FeedHandler& handler, const Security& security) {
  if (handler.status() != Status::kNormal || handler.has_skipped_gaps()) return;
  CONFUTE_CHECK_LE(handler.last(), security.last_number());
  const Books at_the_exchange = WithoutImpliedCounts(security.history[handler.last()]);
  CONFUTE_CHECK_EQ(handler.books(), at_the_exchange) << "as of message " << handler.last();
}

bool HasEveryRefresh(const Feed& feed) {
  std::set<int> numbers;
  for (const Packet& packet : feed.delivered) {
    if (packet.is_refresh()) numbers.insert(packet.number);
  }
  return std::ssize(numbers) == feed.exchange.refreshes.last_packet;
}

void CheckProgress(const FeedHandler& handler, const Feed& feed, int security) {
  if (!HasEveryRefresh(feed)) return;
  const std::vector<Message>& unsent = feed.exchange.refreshes.messages;
  const auto last_sent = feed.exchange[security].last_number() -
                         std::count_if(unsent.begin(), unsent.end(), [&](const Message& message) {
                           return std::get<RefreshMessage>(message).security == security;
                         });
  // A snapshot may take it past refreshes that are still waiting.
  CONFUTE_CHECK_GE(handler.last(), last_sent) << "though every refresh arrived";
  CONFUTE_CHECK(handler.cache().empty()) << "though every refresh arrived";
}

}  // namespace

Feed::Feed(Transit transit)
    : exchange(std::move(transit.exchange)), delivered(transit.Delivered()) {}

uint32_t Feed::Region() const {
  uint32_t transitions = 0;
  FeedHandler handler({}, [&](const FeedHandler& /*handler*/, Transition transition) {
    transitions |= 1U << static_cast<int>(transition);
  });
  for (const Packet& packet : delivered) handler.Receive(packet);
  return 2 * transitions + static_cast<uint32_t>(handler.status());
}

void CheckHandler(const Feed& feed, const HandlerOptions& options) {
  FeedHandler handler(options, [&](const FeedHandler& changed, Transition transition) {
    if (transition == Transition::kNotRelevant) return;
    CheckOrder(changed);
    CheckSafety(changed, feed.exchange[options.security]);
  });
  for (const Packet& packet : feed.delivered) handler.Receive(packet);
  CheckProgress(handler, feed, options.security);
}

}  // namespace market

std::string confute::ValuePrinter<market::Feed>::Print(const market::Feed& feed) {
  constexpr const char* kChannels[] = {"refresh A", "refresh B", "snapshot A", "snapshot B"};
  std::ostringstream text;
  for (const market::Packet& packet : feed.delivered) {
    text << (text.tellp() > 0 ? ", " : "") << kChannels[static_cast<int>(packet.channel)]
         << packet.number;
  }
  return "{" + text.str() + "}";
}

std::string confute::ValuePrinter<market::Books>::Print(const market::Books& books) {
  const std::pair<const char*, const market::Levels&> sides[] = {
      {"multi buy", books.multi.buys},
      {"multi sell", books.multi.sells},
      {"implied buy", books.implied.buys},
      {"implied sell", books.implied.sells}};
  std::ostringstream text;
  for (const auto& [name, levels] : sides) {
    for (size_t i = 0; i < levels.size(); ++i) {
      const market::Level& level = levels[i];
      if (!level) continue;
      text << (text.tellp() > 0 ? "; " : "") << name << ' ' << i + 1 << ": " << level->quantity
           << " at " << level->price;
      if (level->count) text << " in " << *level->count;
    }
  }
  return "{" + text.str() + "}";
}
