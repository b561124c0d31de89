// Moves C++ values into and out of the fields of protobuf messages, whatever their types.
#pragma once

#include <confute/internal/attributes.h>
#include <confute/internal/float_bits.h>
#include <confute/internal/shapes.h>
#include <google/protobuf/generated_enum_reflection.h>
#include <google/protobuf/message.h>

#include <concepts>
#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace confute::internal::proto {

using google::protobuf::Descriptor;
using google::protobuf::EnumDescriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Sets a singular field, or adds to a repeated one. A number that the field cannot hold is misuse.
struct FieldWriter {
  void Signed(int64_t value) const;
  void Unsigned(uint64_t value) const;
  void Float(double value) const;
  void Text(std::string_view value) const;
  Message& Submessage() const;
  // Adds an entry to a map, and gives the writers of its key and value.
  std::pair<FieldWriter, FieldWriter> Entry() const;

  Message* message;
  const FieldDescriptor* field;
};

// A singular field, or one element of a repeated one.
struct FieldValue {
  uint64_t Integer() const;  // In two's complement.
  bool IsNegative() const;
  double Float() const;
  std::string Text() const;
  const Message& Submessage() const;
  std::pair<FieldValue, FieldValue> Entry() const;

  const Message* message;
  const FieldDescriptor* field;
  int index = -1;  // -1 for a singular field.
};

// Returns no values for a field that is not set. A map's entries come in the order of their keys.
std::vector<FieldValue> ValuesOf(const Message& message, const FieldDescriptor& field);

// The facts about a C++ type that decide which fields can hold it.
struct ValueType {
  enum class Kind : uint8_t { kNone, kBool, kInteger, kEnum, kFloat, kText, kMessage };

  Kind kind = Kind::kNone;
  const Descriptor* message = nullptr;
  const EnumDescriptor* enumeration = nullptr;
};

template <class T>
concept GeneratedMessage = std::derived_from<T, Message> && requires {
  T::descriptor();
};

template <class T>
concept TextValue = ByteContainer<T> || std::is_convertible_v<const T&, std::string_view>;

template <class T>
concept SingleValue =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || TextValue<T> || GeneratedMessage<T>;

template <class T>
concept EntryValue = SingleValue<std::remove_const_t<typename T::first_type>> &&
    SingleValue<typename T::second_type>;

template <SingleValue T>
CONFUTE_INTERNAL_UNCOVERED ValueType ValueTypeOf() {
  using Kind = ValueType::Kind;
  if constexpr (GeneratedMessage<T>) {
    return {.kind = Kind::kMessage, .message = T::descriptor()};
  } else if constexpr (google::protobuf::is_proto_enum<T>::value) {
    return {.kind = Kind::kEnum, .enumeration = google::protobuf::GetEnumDescriptor<T>()};
  } else {
    return {.kind = std::is_same_v<T, bool>       ? Kind::kBool
                    : TextValue<T>                ? Kind::kText
                    : std::is_floating_point_v<T> ? Kind::kFloat
                                                  : Kind::kInteger};
  }
}

template <class T>
CONFUTE_INTERNAL_UNCOVERED void Write(const T& value, FieldWriter out) {
  if constexpr (EntryValue<T>) {
    const auto [key, mapped] = out.Entry();
    Write(value.first, key);
    Write(value.second, mapped);
  } else if constexpr (GeneratedMessage<T>) {
    out.Submessage().CopyFrom(value);
  } else if constexpr (ByteContainer<T>) {
    std::string text;
    for (const auto byte : value) text += static_cast<char>(byte);
    out.Text(text);
  } else if constexpr (TextValue<T>) {
    out.Text(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    out.Float(AsDouble(value));
  } else if constexpr (std::is_unsigned_v<T>) {
    out.Unsigned(value);
  } else {
    out.Signed(static_cast<int64_t>(value));
  }
}

// Reads field values as C++ values, and owns the text that a resulting std::string_view points to.
class ValueReader {
 public:
  // False once a number has been read as a type that is too narrow for it.
  bool is_exact() const { return is_exact_; }

  template <class T>
  CONFUTE_INTERNAL_UNCOVERED T Read(FieldValue in) {
    if constexpr (EntryValue<T>) {
      const auto [key, mapped] = in.Entry();
      return {Read<std::remove_const_t<typename T::first_type>>(key),
              Read<typename T::second_type>(mapped)};
    } else if constexpr (GeneratedMessage<T>) {
      T message;
      static_cast<Message&>(message).CopyFrom(in.Submessage());
      return message;
    } else if constexpr (ByteContainer<T>) {
      const std::string text = in.Text();
      const auto* first = reinterpret_cast<const typename T::value_type*>(text.data());
      return T(first, first + text.size());
    } else if constexpr (std::is_pointer_v<T>) {
      return texts_.emplace_front(in.Text()).data();
    } else if constexpr (TextValue<T>) {
      return T(texts_.emplace_front(in.Text()));
    } else if constexpr (std::is_floating_point_v<T>) {
      const auto value = FromDouble<T>(in.Float());
      is_exact_ &= value == in.Float() || __builtin_isnan(value);
      return value;
    } else {
      const auto value = static_cast<T>(in.Integer());
      is_exact_ &= static_cast<uint64_t>(value) == in.Integer() && (value < T{}) == in.IsNegative();
      return value;
    }
  }

 private:
  std::forward_list<std::string> texts_;
  bool is_exact_ = true;
};

}  // namespace confute::internal::proto
