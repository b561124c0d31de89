#include "engine/choice/edit.h"

#include <confute/confute.h>
#include <gtest/gtest.h>

#include "tests/support/draw.h"

namespace confute::internal {
namespace {

struct Order {
  std::vector<uint8_t> counted;
  std::vector<int8_t> items;
  std::variant<uint8_t, std::string> note;
  std::string name;
  uint8_t last;
};

Order Orders(Source& s) {
  const int count = s.Draw("count", gen::Integers(0, 9));
  const auto counted = [count](Source& inner) {
    std::vector<uint8_t> values(count);
    for (uint8_t& value : values) value = inner.Draw(gen::Any<uint8_t>());
    return values;
  };
  return {s.Draw("counted", counted), s.Draw("items", gen::Any<std::vector<int8_t>>()),
          s.Draw("note", gen::Any<decltype(Order::note)>()), s.Draw("name", gen::Text()),
          s.Draw("last", gen::Integers<uint8_t>(1, 100))};
}

class EditTest : public testing::Test {
 protected:
  enum Part { kCount, kCounted, kItems, kNote, kName, kLast };

  NodeId At(Part part) const { return tree_.Children(0).at(part); }
  NodeId Item(size_t index) const { return tree_.Children(At(kItems)).at(index); }
  Edit Start() const { return Edit(tree_); }
  const Tree& tree() const { return tree_; }

  static std::string Replayed(const Edit& edit) {
    const Order order = FromCase(Orders, edit.Build()).value.value();
    return Printed(std::tie(order.counted, order.items, order.note, order.name, order.last));
  }

 private:
  Tree tree_{FromBytes(Orders, {"\2\10\11\1\1\1\2\1\3\0\0\5\2xy\52", 16}).choices};
};

TEST_F(EditTest, TheTreeLinksBothWays) {
  EXPECT_EQ(tree().Children(kNoNode), std::vector<NodeId>{0});
  EXPECT_EQ(tree().Children(At(kItems)).size(), 3U);
  EXPECT_EQ(tree().Parent(Item(2)), At(kItems));
  EXPECT_EQ(tree().Parent(0), kNoNode);
  EXPECT_TRUE(tree().Contains(At(kItems), Item(2) + 1));
  EXPECT_FALSE(tree().Contains(At(kItems), At(kNote)));
}

TEST_F(EditTest, SetsNumbersAndText) {
  EXPECT_EQ(Replayed(Start()), R"({{8, 9}, {1, 2, 3}, 5, "xy", 42})");
  EXPECT_EQ(Replayed(Start().Set(At(kLast), 7).SetText(At(kName), "longer")),
            R"({{8, 9}, {1, 2, 3}, 5, "longer", 7})");
}

TEST_F(EditTest, ValuesOutOfRangeReplayAsTheNearest) {
  EXPECT_EQ(Replayed(Start().Set(At(kLast), 200)), R"({{8, 9}, {1, 2, 3}, 5, "xy", 100})");
  EXPECT_EQ(Replayed(Start().Set(At(kLast), 0)), R"({{8, 9}, {1, 2, 3}, 5, "xy", 1})");
}

TEST_F(EditTest, ErasesInsertsAndReplacesElements) {
  EXPECT_EQ(Replayed(Start().Erase(Item(2)).Erase(Item(0))), R"({{8, 9}, {2}, 5, "xy", 42})");
  EXPECT_EQ(Replayed(Start().Insert(Item(2), Item(0), Item(2))),
            R"({{8, 9}, {1, 2, 1, 2, 3}, 5, "xy", 42})");
  EXPECT_EQ(Replayed(Start().Replace(Item(0), Item(2)).Replace(Item(2), Item(0))),
            R"({{8, 9}, {3, 2, 1}, 5, "xy", 42})");
  EXPECT_EQ(Replayed(Start().Erase(Item(0)).Insert(Item(0), Item(1), Item(2))),
            R"({{8, 9}, {2, 2, 3}, 5, "xy", 42})");
}

TEST_F(EditTest, AnEditedCaseHashesAsItsReplay) {
  const Case edited = Start().Erase(Item(1)).SetText(At(kName), "z").Build();
  EXPECT_EQ(Hash(edited), Hash(FromCase(Orders, edited).choices));
  EXPECT_NE(Hash(edited), Hash(tree().view()));
}

TEST_F(EditTest, LaterValuesSurviveAChangeOfLength) {
  EXPECT_EQ(Replayed(Start().Set(At(kCount), 1)), R"({{8}, {1, 2, 3}, 5, "xy", 42})");
  EXPECT_EQ(Replayed(Start().Set(At(kCount), 4)), R"({{8, 9, 0, 0}, {1, 2, 3}, 5, "xy", 42})");
}

TEST_F(EditTest, LaterValuesSurviveAChangeOfAlternative) {
  EXPECT_EQ(Replayed(Start().Set(At(kNote), 1)), R"({{8, 9}, {1, 2, 3}, "", "xy", 42})");
}

TEST_F(EditTest, LaterValuesSurviveAMissingDraw) {
  EXPECT_EQ(Replayed(Start().Erase(At(kNote))), R"({{8, 9}, {1, 2, 3}, 0, "xy", 42})");
}

TEST_F(EditTest, RefillsOnlyTheOneNode) {
  EXPECT_EQ(Replayed(Start().Refill(At(kItems), Fill::kSimplest)), R"({{8, 9}, {}, 5, "xy", 42})");
  const std::string random = Replayed(Start().Refill(At(kItems), Fill::kRandom));
  EXPECT_TRUE(random.starts_with("{{8, 9}, {") && random.ends_with(R"(}, 5, "xy", 42})")) << random;
  EXPECT_NE(random, Replayed(Start()));
}

}  // namespace
}  // namespace confute::internal
