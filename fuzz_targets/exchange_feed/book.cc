#include "book.h"

#include <algorithm>

namespace market {
namespace {

Levels Merge(Side side, const Levels& multi, const Levels& implied) {
  Levels merged;
  size_t in_multi = 0;
  size_t in_implied = 0;
  // Each turn takes at most one level from each, so neither runs out.
  for (Level& level : merged) {
    const Level& first = multi[in_multi];
    const Level& second = implied[in_implied];
    if (first && second && first->price == second->price) {
      level = Order{first->quantity + second->quantity, first->price, first->count};
      ++in_multi;
      ++in_implied;
    } else {
      level = RanksAtOrAbove(side, first, second) ? multi[in_multi++] : implied[in_implied++];
    }
  }
  return merged;
}

}  // namespace

bool RanksAtOrAbove(Side side, const Level& upper, const Level& lower) {
  if (!lower || !upper) return !lower;
  return side == Side::kBuy ? upper->price >= lower->price : upper->price <= lower->price;
}

bool IsSorted(Side side, const Levels& levels) {
  const auto is_out_of_order = [side](const Level& upper, const Level& lower) {
    return !RanksAtOrAbove(side, upper, lower);
  };
  return std::adjacent_find(levels.begin(), levels.end(), is_out_of_order) == levels.end();
}

void RemoveLevel(Levels& levels, int level) {
  std::copy(levels.begin() + level, levels.end(), levels.begin() + level - 1);
  levels.back().reset();
}

Books WithoutImpliedCounts(Books books) {
  for (const Side side : {Side::kBuy, Side::kSell}) {
    for (Level& level : books.implied[side]) {
      if (level) level->count.reset();
    }
  }
  return books;
}

Book Combine(const Books& books) {
  return {Merge(Side::kBuy, books.multi.buys, books.implied.buys),
          Merge(Side::kSell, books.multi.sells, books.implied.sells)};
}

}  // namespace market
