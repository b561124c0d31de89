// Generates protobuf messages by reflection. With this header, and confute::protobuf among a
// target's LIBRARIES, a message can be a property's parameter:
//
//   CONFUTE_PROPERTY(Totals, (const shop::Order& order),
//                    With<"order">(gen::Protobuf<shop::Order>().WithField(
//                        "items.quantity", gen::Integers(1, 99)))) { ... }
#pragma once

#include <confute/gen/any.h>
#include <confute/internal/documents.h>
#include <confute/internal/inversion.h>
#include <confute/internal/protobuf_values.h>
#include <confute/print.h>
#include <confute/source.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace confute {
namespace internal::proto {

// How many of a field's values one generated value holds.
enum class Multiplicity : uint8_t { kOne, kOptional, kMany };

// A user's generator for one field, with its type erased.
struct FieldGenerator {
  std::string_view type_name;
  Multiplicity multiplicity;
  ValueType key;  // Its kind is kNone unless the values are entries of a map.
  ValueType value;
  std::shared_ptr<const void> generator;
  void (*draw)(const void* generator, Source& source, Label label, FieldWriter out);
  bool (*invert)(const void* generator, const std::vector<FieldValue>& values, ChoiceList& out);
};

template <class T>
struct FieldShape {
  static constexpr Multiplicity kMultiplicity = Multiplicity::kOne;
  using Element = T;
};
template <OptionalLike T>
struct FieldShape<T> {
  static constexpr Multiplicity kMultiplicity = Multiplicity::kOptional;
  using Element = typename T::value_type;
};
template <Range T>
requires(!SingleValue<T>) struct FieldShape<T> {
  static constexpr Multiplicity kMultiplicity = Multiplicity::kMany;
  using Element = typename T::value_type;
};

template <class T>
concept FitsSomeField =
    SingleValue<typename FieldShape<T>::Element> || EntryValue<typename FieldShape<T>::Element>;

// Turns a generator of type G into a FieldGenerator.
template <class G>
class FieldAdapter {
 public:
  CONFUTE_INTERNAL_UNCOVERED static FieldGenerator Erase(G generator) {
    constexpr std::string_view kTypeName = TypeName<T>();
    ValueType key;
    ValueType value;
    if constexpr (EntryValue<Element>) {
      key = ValueTypeOf<std::remove_const_t<typename Element::first_type>>();
      value = ValueTypeOf<typename Element::second_type>();
    } else {
      value = ValueTypeOf<Element>();
    }
    return {kTypeName,  kMultiplicity, key, value, std::make_shared<const G>(std::move(generator)),
            &DrawField, &InvertField};
  }

 private:
  using T = ValueOf<G>;
  using Element = typename FieldShape<T>::Element;
  static constexpr Multiplicity kMultiplicity = FieldShape<T>::kMultiplicity;

  CONFUTE_INTERNAL_UNCOVERED static void DrawField(const void* generator, Source& source,
                                                   Label label, FieldWriter out) {
    const T value = source.Draw(label, *static_cast<const G*>(generator));
    if constexpr (kMultiplicity == Multiplicity::kOne) {
      Write(value, out);
    } else if constexpr (kMultiplicity == Multiplicity::kOptional) {
      if (value.has_value()) Write(*value, out);
    } else {
      for (const auto& element : value) Write<Element>(element, out);
    }
  }

  CONFUTE_INTERNAL_UNCOVERED static bool InvertField(const void* generator,
                                                     const std::vector<FieldValue>& values,
                                                     ChoiceList& out) {
    ValueReader reader;
    T value{};
    if constexpr (kMultiplicity != Multiplicity::kMany) {
      if (!values.empty()) value = reader.Read<Element>(values.front());
    } else if constexpr (requires { value.insert(value.end(), std::declval<Element>()); }) {
      for (const FieldValue& in : values) value.insert(value.end(), reader.Read<Element>(in));
    } else if constexpr (requires { value.size() + std::tuple_size<T>::value; }) {
      if (!RequireSize(values.size(), {value.size(), value.size()}, out)) return false;
      for (size_t i = 0; i < values.size(); ++i) value[i] = reader.Read<Element>(values[i]);
    } else {
      return RefuseUncopyable(out);
    }
    if (!reader.is_exact()) return out.Refuse("it does not fit the type of its generator's values");
    return internal::Invert(*static_cast<const G*>(generator), value, out);
  }
};

struct MessagePlan;
struct Override;

// The part of a message's generator that does not depend on its C++ type.
class MessageRules {
 public:
  explicit MessageRules(const Descriptor& type);
  MessageRules(const MessageRules& other);
  MessageRules& operator=(const MessageRules& other);
  ~MessageRules();

  // Reports misuse if there is no such field, or if the generator's values do not fit it.
  void Add(std::string_view name, FieldGenerator generator);

  // Makes one node, with a labelled child for each field or oneof. `message` must be empty.
  void Draw(Source& source, Tag tag, Message& message) const;
  bool Invert(const Message& message, ChoiceList& out) const;

 private:
  const MessagePlan* plan_;
  std::shared_ptr<const Override> overrides_;  // A linked list, with the latest first.
};

// Prints the text format on one line, in braces. Equal messages give equal text.
std::string PrintMessage(const Message& message);

// Reads the text format, or else the binary one. Records a refusal if it is neither.
bool ReadSample(std::string_view sample, Message& message, ChoiceList& out);
void SaveAsDocument(const Message& message);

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

template <internal::proto::GeneratedMessage M>
struct internal::DocumentFormat<M> {
  static constexpr int kPriority = 2;

  static bool Read(std::string_view sample, M& message, ChoiceList& out) {
    return proto::ReadSample(sample, message, out);
  }
  CONFUTE_INTERNAL_UNCOVERED static void Save(const M& message) { proto::SaveAsDocument(message); }
};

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
