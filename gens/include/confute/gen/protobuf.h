// Generates protobuf messages by reflection. With this header, and confute::protobuf among a
// target's LIBRARIES, a message can be a property's parameter:
//
//   CONFUTE_PROPERTY(Totals, (const shop::Order& order),
//                    With<"order">(gen::Protobuf<shop::Order>().WithField(
//                        "items.quantity", gen::Integers(1, 99)))) { ... }
#pragma once

#include <confute/gen/any.h>
#include <confute/internal/protobuf_overrides.h>
#include <confute/internal/protobuf_values.h>
#include <confute/print.h>
#include <confute/source.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace confute {
namespace internal::proto {

struct MessagePlan;
struct Override;

// The part of a message's generator that does not depend on its C++ type.
class MessageRules {
 public:
  explicit MessageRules(const Descriptor& type);
  MessageRules(const MessageRules& other);
  MessageRules& operator=(const MessageRules& other);
  ~MessageRules();

  void Add(std::string_view field, FieldGenerator generator);

  // `message` must be empty.
  void Draw(Source& source, Tag tag, Message& message) const;
  bool Invert(const Message& message, ChoiceList& out) const;

 private:
  const MessagePlan* plan_;
  std::shared_ptr<const Override> overrides_;  // The latest, which leads to the earlier ones.
};

// The text format on one line, in braces. The same message always prints the same.
std::string PrintMessage(const Message& message);

template <class M>
class MessageGenerator : public NodeGenerator<MessageGenerator<M>, M> {
 public:
  CONFUTE_INTERNAL_UNCOVERED MessageGenerator() : rules_(*M::descriptor()) {}

  // A copy that takes one field from `generator`. `field` is a path from this message, such as
  // "items.quantity", or a full name, such as "shop.Item.quantity", which holds wherever that field
  // occurs. The generator makes one value of the field, a std::optional for a field that may be
  // unset, or a container for the whole of a repeated field or map.
  template <class G>
  [[nodiscard]] CONFUTE_INTERNAL_UNCOVERED MessageGenerator WithField(std::string_view field,
                                                                      G generator) const {
    static_assert(Generator<G>, "WithField takes a generator; for a constant use gen::Just.");
    MessageGenerator copy = *this;
    if constexpr (Generator<G>) {
      static_assert(FitsSomeField<ValueOf<G>>,
                    "The generator of WithField must make numbers, enums, strings or messages, or "
                    "an optional, container or map of them.");
      if constexpr (FitsSomeField<ValueOf<G>>) {
        copy.rules_.Add(field, FieldAdapter<G>::Erase(std::move(generator)));
      }
    }
    return copy;
  }

  CONFUTE_INTERNAL_UNCOVERED M DrawNode(Source& source, Tag tag) const {
    M message;
    rules_.Draw(source, tag, message);
    return message;
  }

  CONFUTE_INTERNAL_UNCOVERED bool Invert(const M& message, ChoiceList& out) const {
    return rules_.Invert(message, out);
  }

 private:
  MessageRules rules_;
};

}  // namespace internal::proto

namespace gen {

// Messages with their required fields set, valid UTF-8 in their strings and listed values in their
// closed enums. Shrinks towards fewer fields and elements, then towards simpler values.
template <class M>
CONFUTE_INTERNAL_UNCOVERED_INLINE auto Protobuf() {
  static_assert(internal::proto::GeneratedMessage<M>,
                "gen::Protobuf needs a class that protoc generated, and not for the lite runtime.");
  if constexpr (internal::proto::GeneratedMessage<M>) return internal::proto::MessageGenerator<M>();
}

}  // namespace gen

template <internal::proto::GeneratedMessage M>
struct DefaultGenerator<M> {
  CONFUTE_INTERNAL_UNCOVERED_INLINE static auto Get() { return gen::Protobuf<M>(); }
};

template <internal::proto::GeneratedMessage M>
struct ValuePrinter<M> {
  static std::string Print(const M& message) { return internal::proto::PrintMessage(message); }
};

}  // namespace confute
