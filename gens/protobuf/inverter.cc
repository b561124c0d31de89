// Finds the choices from which drawer.cc would make a given message.

#include <confute/gen/protobuf.h>
#include <confute/gen/strings.h>
#include <confute/gen/unicode.h>
#include <confute/internal/inversion.h>
#include <google/protobuf/unknown_field_set.h>

#include "gens/protobuf/overrides.h"
#include "gens/protobuf/plan.h"

namespace confute::internal::proto {
namespace {

class MessageInverter {
 public:
  MessageInverter(const Override* overrides, ChoiceList& out) : path_(overrides), out_(out) {}

  bool InvertFields(const Message& message, const MessagePlan& plan) {
    if (!message.GetReflection()->GetUnknownFields(message).empty()) {
      return out_.Refuse("it has unknown fields");
    }
    for (const Slot& slot : plan.slots) {
      const FieldPlan* field = slot.oneof != nullptr ? InvertOneof(message, slot) : &slot.fields[0];
      if (field != nullptr && !InvertField(message, *field, slot.oneof != nullptr)) {
        return out_.RefuseWithin("." + field->name);
      }
    }
    return true;
  }

 private:
  // Returns the member that is set, or null.
  const FieldPlan* InvertOneof(const Message& message, const Slot& slot) {
    for (size_t i = 0; i < slot.fields.size(); ++i) {
      if (!message.GetReflection()->HasField(message, slot.fields[i].descriptor)) continue;
      out_.Integer(i + 1);
      return &slot.fields[i];
    }
    out_.Integer(0);
    return nullptr;
  }

  bool InvertField(const Message& message, const FieldPlan& field, bool is_chosen) {
    const std::vector<FieldValue> values = ValuesOf(message, *field.descriptor);
    const FieldGenerator* generator = path_.GeneratorOf(field);
    if (generator == nullptr && path_.MustStayUnset(field)) {
      if (values.empty()) return true;
      return out_.Refuse(field.message->required_cycle != nullptr
                             ? "its required fields never end"
                             : "it is nested over the limit of " +
                                   std::to_string(kMaxMessageDepth) + " messages deep");
    }
    if (generator != nullptr && generator->multiplicity != Multiplicity::kOne) {
      return generator->invert(generator->generator.get(), values, out_);
    }
    if (field.descriptor->is_repeated()) {
      for (size_t i = 0; i < values.size(); ++i) {
        out_.More(true);
        if (!InvertValue(values[i], field, generator)) return RefuseWithinElement(i, out_);
      }
      return out_.More(false);
    }
    if (generator == nullptr && !field.is_always_set && !is_chosen) {
      out_.Integer(values.size());
      if (values.empty()) return true;
    }
    if (!values.empty()) return InvertValue(values.front(), field, generator);
    return out_.Refuse(generator == nullptr ? "it is required, but not set"
                                            : "it is not set, but its generator always sets it");
  }

  bool InvertValue(const FieldValue& value, const FieldPlan& field,
                   const FieldGenerator* generator) {
    if (generator != nullptr) return generator->invert(generator->generator.get(), {value}, out_);
    switch (value.field->cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE: {
        path_.Enter(field);
        const bool is_inverted = InvertFields(value.Submessage(), *field.message);
        path_.Leave();
        return is_inverted;
      }
      case FieldDescriptor::CPPTYPE_STRING:
        return value.field->type() == FieldDescriptor::TYPE_BYTES
                   ? InvertString(value.Text(), {}, out_)
                   : gen::Utf8().Invert(value.Text(), out_);
      case FieldDescriptor::CPPTYPE_FLOAT:
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return out_.Float(value.Float());
      case FieldDescriptor::CPPTYPE_ENUM:
        return InvertEnum(value.Integer(), field);
      default:
        return out_.Integer(value.Integer());
    }
  }

  bool InvertEnum(uint64_t number, const FieldPlan& field) {
    const auto* listed = field.descriptor->enum_type()->FindValueByNumber(static_cast<int>(number));
    if (field.is_open_enum) out_.Integer(listed == nullptr ? 1 : 0);
    if (listed != nullptr) return out_.Integer(listed->index());
    return field.is_open_enum ? out_.Integer(number)
                              : RefuseValue(static_cast<int>(number), "is not in its enum", out_);
  }

  FieldPath path_;
  ChoiceList& out_;
};

}  // namespace

bool MessageRules::Invert(const Message& message, ChoiceList& out) const {
  return MessageInverter(overrides_.get(), out).InvertFields(message, *plan_);
}

}  // namespace confute::internal::proto
