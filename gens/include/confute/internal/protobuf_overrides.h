// A user's generator for one field of a protobuf message, with its type erased.
#pragma once

#include <confute/internal/inversion.h>
#include <confute/internal/protobuf_values.h>
#include <confute/source.h>

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace confute::internal::proto {

// How many of a field's values one generated value holds.
enum class Multiplicity : uint8_t { kOne, kOptional, kMany };

struct FieldGenerator {
  std::string_view type_name;
  Multiplicity multiplicity;
  ValueType key;  // Of kind kNone, unless the values are entries of a map.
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
      if (!AdmitsSize(values.size(), {value.size(), value.size()}, out)) return false;
      for (size_t i = 0; i < values.size(); ++i) value[i] = reader.Read<Element>(values[i]);
    } else {
      return RefuseAsOneWay(out);
    }
    if (!reader.is_exact()) return out.Refuse("it does not fit the type of its generator's values");
    return internal::Invert(*static_cast<const G*>(generator), value, out);
  }
};

}  // namespace confute::internal::proto
