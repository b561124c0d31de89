#include <confute/gen/protobuf.h>
#include <google/protobuf/text_format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "engine/support/sha1.h"
#include "legacy.pb.h"
#include "shop.pb.h"
#include "tests/support/generator_checks.h"

namespace confute::internal {
namespace {

using legacy::Ledger;
using shop::Item;
using shop::Order;

template <class M>
M Parsed(const std::string& text) {
  M message;
  google::protobuf::TextFormat::Parser parser;
  parser.AllowPartialMessage(true);
  EXPECT_TRUE(parser.ParseFromString(text, &message)) << text;
  return message;
}

// Each must survive the wire, which checks required fields, UTF-8 and depth, and serve as a seed.
template <class G>
std::vector<ValueOf<G>> CheckedSamples(const G& generator) {
  std::vector<ValueOf<G>> samples;
  for (uint64_t number = 0; number < 300; ++number) {
    const auto& message = samples.emplace_back(Sample(generator, number).value.value());
    ValueOf<G> parsed;
    EXPECT_TRUE(parsed.ParseFromString(message.SerializePartialAsString())) << Printed(message);
    EXPECT_EQ(Printed(parsed), Printed(message));
    EXPECT_EQ(RefusalOf(generator, parsed), "");
    EXPECT_EQ(Printed(ThroughInverse(generator, parsed).value()), Printed(message));
  }
  return samples;
}

// The distinct results of `look`, printed and in order.
template <class M, class Look>
std::string Seen(const std::vector<M>& samples, Look look) {
  std::set<std::string> seen;
  for (const M& sample : samples) seen.insert(Printed(look(sample)));
  std::string text;
  for (const std::string& result : seen) text += (text.empty() ? "" : " ") + result;
  return text;
}
#define SEEN(samples, expression) Seen(samples, [](const auto& m) { return expression; })

// As in tests/formats: if this changes, users' corpora have changed their meaning.
TEST(Protobuf, KeepsItsFormat) {
  std::string values;
  for (uint64_t seed = 0; seed < 400; ++seed) {
    Random random(seed);
    std::string input(random.UpTo(200), '\0');
    for (char& byte : input)
      byte = static_cast<char>(random.OneIn(4) ? random.Next() : random.Below(4));
    values += Printed(FromBytes(gen::Any<Order>(), input).value.value());
    values += Printed(FromBytes(gen::Any<Ledger>(), input).value.value());
  }
  EXPECT_EQ(Sha1Hex(values), "cf56a5da08b17a6e6a090bf44a1728d61048a2d3");
}

TEST(Protobuf, ReachesAllOfProto3) {
  const auto orders = CheckedSamples(gen::Any<Order>());
  EXPECT_EQ(SEEN(orders, int{m.payment_case()}), "0 6 7");
  EXPECT_EQ(SEEN(orders, m.has_note() + !m.note().empty()), "0 1 2");
  EXPECT_EQ(SEEN(orders, shop::Speed_IsValid(m.speed()) ? int{m.speed()} : -1), "-1 0 5");
  EXPECT_EQ(SEEN(orders, std::min<size_t>(m.discounts().size(), 2)), "0 1 2");
  EXPECT_EQ(SEEN(orders, m.items_size() > 0 && m.items(0).parts_size() > 0), "false true");
}

TEST(Protobuf, ReachesAllOfProto2) {
  const auto ledgers = CheckedSamples(gen::Any<Ledger>());
  EXPECT_EQ(SEEN(ledgers, m.has_key()), "true");
  EXPECT_EQ(SEEN(ledgers, m.has_retries() ? -1 : int64_t{m.retries()}), "-1 3");
  EXPECT_EQ(SEEN(ledgers, m.has_extra() ? int{m.extra().level()} : 0), "-2 0 7");
  EXPECT_EQ(SEEN(ledgers, m.HasExtension(legacy::signature)), "false true");
  EXPECT_EQ(SEEN(ledgers, m.branches().size()), "0 1 2");
  EXPECT_EQ(SEEN(ledgers, m.has_endless()), "false");
}

TEST(Protobuf, ReadsFieldsInTheOrderOfTheirNumbers) {
  EXPECT_EQ(Printed(FromBytes(gen::Any<Ledger>(), "").value.value()), "{key: 0}");
  const std::string bytes("\2ab\7\0\0\0\1\1c\1\0\0\0\0\0", 16);
  EXPECT_EQ(Printed(FromBytes(gen::Any<Item>(), bytes).value.value()),
            R"({name: "ab" quantity: 7 parts { name: "c" quantity: 1 }})");
}

TEST(Protobuf, EndsRecursionWithinWhatTheParserAccepts) {
  const Item item = FromBytes(gen::Any<Item>(), std::string(5000, '\1')).value.value();
  int depth = 0;
  for (const Item* part = &item; part->parts_size() > 0; part = &part->parts(0)) ++depth;
  EXPECT_EQ(depth, 64);
  Item deeper;
  *deeper.add_parts() = item;
  EXPECT_TRUE(RefusalOf(gen::Any<Item>(), deeper).ends_with("limit of 64 messages deep"));
  EXPECT_MISUSE(gen::Protobuf<legacy::Endless>(), "without end from legacy.Endless.again");
}

TEST(Protobuf, TakesAFieldByPathOrByFullName) {
  const auto orders = CheckedSamples(gen::Protobuf<Order>()
                                         .WithField("shop.Item.quantity", gen::Integers(1, 2))
                                         .WithField("items.quantity", gen::Integers(8, 9))
                                         .WithField("note", gen::Just(std::string("n")))
                                         .WithField("voucher", gen::Just(std::string("v")))
                                         .WithField("discounts.key", gen::Just(std::string("k")))
                                         .WithField("speed", gen::Just(shop::EXPRESS)));
  EXPECT_EQ(SEEN(orders, m.items().empty() ? 0 : m.items(0).quantity()), "0 8 9");
  EXPECT_EQ(SEEN(orders, m.trade_in().quantity()), "0 1 2");
  EXPECT_EQ(SEEN(orders, m.note() + m.voucher()), R"("n" "nv")");
  EXPECT_EQ(SEEN(orders, m.discounts().size() - m.discounts().count("k")), "0");
  EXPECT_EQ(SEEN(orders, int{m.speed()}), "5");
}

TEST(Protobuf, TakesOptionalsContainersAndMessagesForFields) {
  const auto item = gen::Protobuf<Item>().WithField("quantity", gen::Integers(4, 4));
  const auto orders = CheckedSamples(
      gen::Protobuf<Order>()
          .WithField("items", gen::Vectors(item, {.min_size = 1, .max_size = 2}))
          .WithField("note", gen::Just(std::optional<std::string>()))
          .WithField("discounts", gen::Just(std::map<std::string, float>{{"b", 2}, {"a", 1}})));
  EXPECT_EQ(SEEN(orders, m.items_size() * m.items(0).quantity()), "4 8");
  EXPECT_EQ(SEEN(orders, m.has_note()), "false");
  EXPECT_EQ(SEEN(orders, m.discounts().at("a") + m.discounts().at("b")), "3.0");

  const auto ledgers =
      CheckedSamples(gen::Protobuf<Ledger>()
                         .WithField("weights", gen::Just(0.5))
                         .WithField("signature", gen::Bytes({.min_size = 2, .max_size = 2})));
  EXPECT_EQ(SEEN(ledgers, m.weights_size() > 1 ? m.weights(1) : 0), "0.0 0.5");
  EXPECT_EQ(SEEN(ledgers, m.GetExtension(legacy::signature).size()), "2");
}

TEST(Protobuf, NamesAWrongFieldOrType) {
  const auto order = gen::Protobuf<Order>();
  const auto number = gen::Integers(-1, 1);
  EXPECT_MISUSE(order.WithField("items.quantiy", number),
                "shop.Item has no field named quantiy; did you mean quantity");
  EXPECT_MISUSE(order.WithField("quantity", number), "did you mean shop.Item.quantity");
  EXPECT_MISUSE(order.WithField("shop.Itme.name", number), "did you mean shop.Item.name");
  EXPECT_MISUSE(order.WithField("id.low", number), "id is not a message");
  EXPECT_MISUSE(order.WithField("note", number), "makes int, but shop.Order.note holds string");
  EXPECT_MISUSE(order.WithField("discounts", number), "maps string to double");
  EXPECT_MISUSE(order.WithField("items", order), "holds shop.Item");
  EXPECT_MISUSE(order.WithField("id", gen::Vectors(number)), "is not repeated");
  EXPECT_MISUSE(gen::Protobuf<Ledger>().WithField("key", gen::Just(std::optional<int>())),
                "is required");
  EXPECT_MISUSE(FromBytes(order.WithField("id", number), "\xFF"),
                "made -1, which uint64 cannot hold");
  EXPECT_MISUSE(FromBytes(gen::Protobuf<Ledger::Extra>().WithField("level", number), ""),
                "made 0, which legacy.Ledger.Level cannot hold");
}

TEST(Protobuf, SaysWhyItRefusesASeed) {
  EXPECT_EQ(RefusalOf(gen::Any<Ledger>(), Parsed<Ledger>("key: 1 next {}")),
            ".next.key: it is required, but not set");
  EXPECT_EQ(RefusalOf(gen::Any<Order>(), Parsed<Order>(R"(items {} items { name: "\377" })")),
            ".items[1].name: it is not valid UTF-8 at index 0");
  EXPECT_EQ(RefusalOf(gen::Protobuf<Order>().WithField("id", gen::Integers(0, 9)),
                      Parsed<Order>("id: 4294967297")),
            ".id: it does not fit the type of its generator's values");
  EXPECT_EQ(RefusalOf(gen::Protobuf<Order>().WithField("note", gen::Text()), Order()),
            ".note: it is not set, but its generator always sets it");
  Item from_the_future;
  ASSERT_TRUE(from_the_future.ParseFromString("\x78\x01"));
  EXPECT_EQ(RefusalOf(gen::Any<Item>(), from_the_future), "it has unknown fields");
}

TEST_MINIMUM("{items { quantity: 100 }}", LargeQuantity, (const Order& order)) {
  for (const Item& item : order.items()) CONFUTE_CHECK_LT(item.quantity(), 100);
}

TEST_MINIMUM("{key: 0 next { key: 0 Extra { level: LOW } }}", LowLevel, (const Ledger& ledger)) {
  CONFUTE_CHECK(ledger.next().extra().level() != Ledger::LOW);
}

TEST_MINIMUM(R"({discounts { key: "" value: 0 } discounts { key: "0" value: 0 }})", TwoDiscounts,
             (const Order& order)) {
  CONFUTE_CHECK_LT(order.discounts().size(), 2);
}

}  // namespace
}  // namespace confute::internal
