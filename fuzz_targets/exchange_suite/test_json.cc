#include "test_json.h"

#include <utility>

namespace market {
namespace {

constexpr const char* kActions[] = {"New", "Change", "Delete"};
constexpr const char* kEntries[] = {"Bid", "Offer", "ImpliedBid", "ImpliedOffer", "EmptyBook"};
constexpr const char* kChannels[] = {"RefreshA", "RefreshB", "SnapshotA", "SnapshotB"};
constexpr const char* kTransitions[] = {"Not Relevant", "Normal",   "Change To Recovery",
                                        "Cache add",    "Snapshot", "Change To Normal"};

const char* NameOf(auto value, const char* const* names) { return names[static_cast<int>(value)]; }

Json CountOf(const Order& order) { return order.count ? Json(*order.count) : Json::object(); }

Json ToJson(const Book& book) {
  Json json;
  for (const Side side : {Side::kBuy, Side::kSell}) {
    Json& levels = json[side == Side::kBuy ? "Buys" : "Sells"];
    for (const Level& level : book[side]) {
      Json& entry = levels.emplace_back(Json::object());
      if (!level) continue;
      entry["Side"] = side == Side::kBuy ? "BUY" : "SELL";
      entry["Quantity"] = level->quantity;
      entry["Price"] = level->price;
      entry["NumOrders"] = CountOf(*level);
    }
  }
  return json;
}

Json ToJson(const RefreshMessage& refresh) {
  Json json;
  json["SecurityID"] = refresh.security;
  json["RepSeqNum"] = refresh.number;
  json["PriceLevel"] = refresh.level;
  json["EntrySize"] = refresh.order.quantity;
  json["EntryPrice"] = refresh.order.price;
  json["NumOrders"] = CountOf(refresh.order);
  json["MessageType"] = NameOf(refresh.action, kActions);
  json["EntryType"] = NameOf(refresh.entry, kEntries);
  return json;
}

Json ToJson(const SnapshotMessage& snapshot) {
  Json json;
  json["SecurityID"] = snapshot.security;
  json["RepSeqNum"] = snapshot.number;
  json["LastMsgSeqNumProcessed"] = snapshot.last_refresh_packet;
  json["MultiBook"] = ToJson(snapshot.books.multi);
  json["ImpliedBook"] = ToJson(snapshot.books.implied);
  return json;
}

Json ToJson(const Packet& packet) {
  Json json;
  json["SeqNum"] = packet.number;
  json["Channel"] = NameOf(packet.channel, kChannels);
  Json& messages = json["Messages"];
  for (const Message& message : packet.messages)
    messages.push_back(std::visit([](const auto& each) { return ToJson(each); }, message));
  return json;
}

Json ToJson(const FeedHandler& handler, Transition transition) {
  Json json;
  json["MessageTime"] = handler.last();
  json["ChangeType"] = NameOf(transition, kTransitions);
  Json& cache = json["Cache"] = Json::array();
  for (const RefreshMessage& refresh : handler.cache()) cache.push_back(ToJson(refresh));
  Json& books = json["Books"];
  books["BooksDepth"] = kDepth;
  books["Multi"] = ToJson(handler.books().multi);
  books["Implied"] = ToJson(handler.books().implied);
  books["Combined"] = ToJson(handler.combined());
  books["Status"] = handler.is_publishable() ? "Publishable" : "Empty";
  return json;
}

}  // namespace

Json TestOf(const Feed& feed) {
  Json packets = Json::array();
  Json transitions = Json::array();
  FeedHandler handler({}, [&](const FeedHandler& changed, Transition transition) {
    transitions.push_back(ToJson(changed, transition));
  });
  for (const Packet& packet : feed.delivered) {
    packets.push_back(ToJson(packet));
    handler.Receive(packet);
  }
  Json test = {{"input", {}}, {"output", {}}};
  test["input"]["packets"] = std::move(packets);
  test["output"]["InternalTransitions"] = std::move(transitions);
  return test;
}

}  // namespace market
