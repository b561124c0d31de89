#include "exchange.h"

#include <algorithm>
#include <utility>

namespace market {
namespace {

using confute::FreeFields;
using confute::Invalid;
using confute::Validity;
namespace gen = confute::gen;

Side Opposite(Side side) { return side == Side::kBuy ? Side::kSell : Side::kBuy; }

bool IsListed(int security) { return security >= 1 && security <= kSecurities; }

// Add, Change and Delete all name a place in a book.

bool IsInABook(const auto& place) {
  return IsListed(place.security) && place.level >= 1 && place.level <= kDepth;
}

auto& BookAt(auto& exchange, const auto& place) {
  return exchange[place.security].books[place.book];
}

auto& LevelAt(auto& exchange, const auto& place) {
  return BookAt(exchange, place)[place.side][place.level - 1];
}

// Draws all but the level, and returns how many levels that side has filled.
int FillSide(FreeFields& free, const Exchange& exchange, auto& place) {
  free.Draw(place.security, gen::Integers(1, kSecurities));
  free.Draw(place.book);
  free.Draw(place.side);
  if (!IsListed(place.security)) return 0;
  const Levels& levels = BookAt(exchange, place)[place.side];
  return static_cast<int>(std::find(levels.begin(), levels.end(), std::nullopt) - levels.begin());
}

Validity IsFilled(const Exchange& exchange, const auto& place) {
  if (!IsInABook(place)) return Invalid("there is no such level");
  return LevelAt(exchange, place) ? true : Invalid("the level is empty");
}

void Announce(Exchange& exchange, RefreshMessage message) {
  Security& security = exchange[message.security];
  security.history.push_back(security.books);
  message.number = security.last_number();
  exchange.refreshes.messages.emplace_back(message);
}

void Announce(Exchange& exchange, const auto& place, Action action, const Order& order) {
  const int entry = 2 * static_cast<int>(place.book) + static_cast<int>(place.side);
  Announce(exchange, {place.security, 0, place.level, order, action, static_cast<Entry>(entry)});
}

void Send(Exchange& exchange, Outbox& outbox, Channel first, Channel second) {
  exchange.sent.push_back({++outbox.last_packet, first, outbox.messages});
  exchange.sent.push_back({outbox.last_packet, second, std::exchange(outbox.messages, {})});
}

// What the level above allows, or for the best level the other side's best.
std::pair<int, int> PricesFor(const Add& add, const Exchange& exchange) {
  if (!IsInABook(add)) return {1, kMaxPrice};
  const Book& book = BookAt(exchange, add);
  const Level& bound = add.level > 1 ? book[add.side][add.level - 2] : book[Opposite(add.side)][0];
  if (!bound) return {1, kMaxPrice};
  return add.side == Side::kBuy ? std::pair(1, bound->price)
                                : std::pair(bound->price, std::max(bound->price, kMaxPrice));
}

}  // namespace

std::array<bool, 3> Exchange::Region() const {
  const Security& first = securities.front();
  const Book& book = first.books.multi;
  const bool is_locked =
      book.buys[0] && book.sells[0] && book.buys[0]->price == book.sells[0]->price;
  const bool had_another_best =
      std::any_of(first.history.begin(), first.history.end(), [&](const Books& earlier) {
        return earlier.multi.buys[0] && earlier.multi.buys[0] != book.buys[0];
      });
  return {!refreshes.messages.empty(), is_locked, had_another_best};
}

void Add::Fill(FreeFields& free, const Exchange& exchange) {
  const int next = std::min(FillSide(free, exchange, *this) + 1, kDepth);
  free.Draw(level, gen::Just(next));
  free.Draw(quantity, gen::Integers(1, kMaxQuantity));
  const auto [lowest, highest] = PricesFor(*this, exchange);
  free.Draw(price, gen::Integers(lowest, highest));
  free.Draw(orders, gen::Integers(1, kMaxQuantity));
}

Validity Add::Precondition(const Exchange& exchange) const {
  if (!IsInABook(*this)) return Invalid("there is no such level");
  if (LevelAt(exchange, *this)) return Invalid("the level is taken");
  if (quantity <= 0 || price <= 0) return Invalid("the quantity and price must be positive");
  const Book& before = BookAt(exchange, *this);
  const Level added = Order{quantity, price};
  if (level > 1 && !RanksAtOrAbove(side, before[side][level - 2], added))
    return Invalid("it would outrank the level above");
  if (level < kDepth && !RanksAtOrAbove(side, added, before[side][level]))
    return Invalid("the level below would outrank it");
  const Level& facing = before[Opposite(side)][0];
  if (level == 1 && facing && !RanksAtOrAbove(side, facing, added))
    return Invalid("the book would be crossed");
  return true;
}

void Add::Apply(Exchange& exchange) const {
  const Order order = {quantity, price, orders};
  LevelAt(exchange, *this) = order;
  Announce(exchange, *this, Action::kNew, order);
}

void Change::Fill(FreeFields& free, const Exchange& exchange) {
  const int filled = FillSide(free, exchange, *this);
  free.Draw(level, gen::Integers(1, std::max(filled, 1)));
  free.Draw(quantity, gen::Integers(1, kMaxQuantity));
}

Validity Change::Precondition(const Exchange& exchange) const {
  return quantity > 0 ? IsFilled(exchange, *this) : Invalid("the quantity must be positive");
}

void Change::Apply(Exchange& exchange) const {
  Order& order = LevelAt(exchange, *this).value();
  order.quantity = quantity;
  Announce(exchange, *this, Action::kChange, order);
}

void Delete::Fill(FreeFields& free, const Exchange& exchange) {
  const int filled = FillSide(free, exchange, *this);
  free.Draw(level, gen::Integers(1, std::max(filled, 1)));
}

Validity Delete::Precondition(const Exchange& exchange) const { return IsFilled(exchange, *this); }

void Delete::Apply(Exchange& exchange) const {
  const Order order = std::exchange(LevelAt(exchange, *this), std::nullopt).value();
  if (exchange.defect != Defect::kDeleteLeavesHole)
    RemoveLevel(BookAt(exchange, *this)[side], level);
  Announce(exchange, *this, Action::kDelete, order);
}

void Reset::Apply(Exchange& exchange) {
  for (int security = 1; security <= kSecurities; ++security) {
    exchange[security].books = {};
    Announce(exchange, {.security = security, .entry = Entry::kEmptyBook});
  }
}

void Snapshot::Fill(FreeFields& free, const Exchange& /*exchange*/) {
  free.Draw(security, gen::Integers(1, kSecurities));
}

Validity Snapshot::Precondition(const Exchange& /*exchange*/) const {
  return IsListed(security) ? true : Invalid("there is no such security");
}

void Snapshot::Apply(Exchange& exchange) const {
  exchange.snapshots.messages.emplace_back(
      SnapshotMessage{security, exchange[security].last_number(), exchange.refreshes.last_packet,
                      exchange[security].books});
}

Validity SendRefresh::Precondition(const Exchange& exchange) {
  return exchange.refreshes.messages.empty() ? Invalid("no refresh is waiting") : true;
}

void SendRefresh::Apply(Exchange& exchange) {
  Send(exchange, exchange.refreshes, Channel::kRefreshB, Channel::kRefreshA);
}

Validity SendSnapshot::Precondition(const Exchange& exchange) {
  return exchange.snapshots.messages.empty() ? Invalid("no snapshot is waiting") : true;
}

void SendSnapshot::Apply(Exchange& exchange) {
  Send(exchange, exchange.snapshots, Channel::kSnapshotB, Channel::kSnapshotA);
}

}  // namespace market
