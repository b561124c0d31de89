// Each pass that takes items out of a case, run alone.

#include <algorithm>
#include <set>

#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

TEST_PASS(DeleteItems, FromAList, "[1, 7, 2, 3, 9, 4]", "[7, 9]") {
  const Numbers items = DrawNumbers(s);
  CONFUTE_CHECK(!Contains(items, 7) || !Contains(items, 9));
}

TEST_PASS(DeleteItems, FromACountedLoop, "3 5 7 6", "1 7") {
  Numbers items(DrawNumber(s, 0, 9));
  for (int& item : items) item = DrawNumber(s);
  CONFUTE_CHECK(!Contains(items, 7));
}

TEST_PASS(DeleteItemsAndShiftIndices, KeepsAnIndexAtItsItem, "[50, 60, 77] 2", "[77] 0") {
  const Numbers items = DrawNumbers(s);
  const size_t index = DrawNumber(s);
  CONFUTE_CHECK(index >= items.size() || items[index] != 77);
}

// Command 1 has an argument, and command 2 has none.
TEST_PASS(DeleteSiblings, FromIterationsOfUnequalLength, "2 1 5 2 1 7 0", "1 7 0") {
  Numbers arguments;
  while (const int command = DrawNumber(s, 0, 2)) {
    if (command == 1) arguments.push_back(DrawNumber(s));
  }
  CONFUTE_CHECK(!Contains(arguments, 7));
}

TEST_PASS(ShrinkLongSequences, WhenOnlyTheSizeMatters, "[" + Series(40, 50, 1) + "]",
          "[" + Series(35, 0, 0) + "]") {
  CONFUTE_CHECK(DrawNumbers(s).size() < 35);
}

TEST_PASS(ShrinkLongSequences, WhenTheItemsMustDiffer, "[" + Series(40, 50, 1) + "]",
          "[" + Series(35, 0, 1) + "]") {
  const Numbers items = DrawNumbers(s);
  CONFUTE_CHECK(std::set(items.begin(), items.end()).size() < 35);
}

TEST_PASS(ShrinkLongSequences, WhenOneItemMatters, "[" + Series(40, 50, 1) + "]",
          "[" + Series(34, 0, 0) + ", 70]") {
  const Numbers items = DrawNumbers(s);
  CONFUTE_CHECK(items.size() < 35 || !Contains(items, 70));
}

TEST_PASS(DeleteSingleItems, FromALongList,
          "[" + Series(100, 1, 0) + ", 5, " + Series(100, 1, 0) + "]",
          "[" + Series(200, 1, 0) + "]") {
  const Numbers items = DrawNumbers(s);
  CONFUTE_CHECK(std::count(items.begin(), items.end(), 1) < 200);
}

}  // namespace
}  // namespace confute::internal::pass_test
