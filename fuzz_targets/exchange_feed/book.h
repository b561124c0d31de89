// Order books of five price levels, as an exchange and its subscribers both keep them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace market {

inline constexpr int kDepth = 5;

enum class Side : uint8_t { kBuy, kSell };
enum class BookKind : uint8_t { kMulti, kImplied };

struct Order {
  int quantity = 0;
  int price = 0;
  std::optional<int> count{};

  bool operator==(const Order&) const = default;
};

using Level = std::optional<Order>;
using Levels = std::array<Level, kDepth>;  // The best comes first.

struct Book {
  Levels buys{};
  Levels sells{};

  Levels& operator[](Side side) { return side == Side::kBuy ? buys : sells; }
  const Levels& operator[](Side side) const { return side == Side::kBuy ? buys : sells; }
  bool operator==(const Book&) const = default;
};

struct Books {
  Book multi{};
  Book implied{};

  Book& operator[](BookKind kind) { return kind == BookKind::kMulti ? multi : implied; }
  const Book& operator[](BookKind kind) const { return kind == BookKind::kMulti ? multi : implied; }
  bool operator==(const Books&) const = default;
};

bool RanksAtOrAbove(Side side, const Level& upper, const Level& lower);
bool IsSorted(Side side, const Levels& levels);

// Levels count from 1. The deeper ones move up.
void RemoveLevel(Levels& levels, int level);

Books WithoutImpliedCounts(Books books);

// The best five levels of both books.
Book Combine(const Books& books);

}  // namespace market
