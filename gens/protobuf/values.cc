#include <confute/internal/property.h>
#include <confute/internal/protobuf_values.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "gens/protobuf/plan.h"

// For each type, reflection has one method for singular fields and another for repeated ones.
#define CONFUTE_STORE(Type, value)                                                   \
  (field->is_repeated() ? message->GetReflection()->Add##Type(message, field, value) \
                        : message->GetReflection()->Set##Type(message, field, value))
#define CONFUTE_LOAD(Type)                                                          \
  (index >= 0 ? message->GetReflection()->GetRepeated##Type(*message, field, index) \
              : message->GetReflection()->Get##Type(*message, field))

namespace confute::internal::proto {
namespace {

template <class Number>
[[noreturn]] void ReportNumberOutOfRange(Number value, const FieldDescriptor& field) {
  ReportMisuse("gen::Protobuf: the generator of " + std::string(field.full_name()) + " made " +
               std::to_string(value) + ", which " + TypeNameOf(field) + " cannot hold");
}

template <class To, class From>
To Narrowed(From value, const FieldDescriptor& field) {
  if (!std::in_range<To>(value)) ReportNumberOutOfRange(value, field);
  return static_cast<To>(value);
}

template <class Number>
void StoreInteger(Number value, Message* message, const FieldDescriptor* field) {
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return CONFUTE_STORE(Int32, Narrowed<int32_t>(value, *field));
    case FieldDescriptor::CPPTYPE_INT64:
      return CONFUTE_STORE(Int64, Narrowed<int64_t>(value, *field));
    case FieldDescriptor::CPPTYPE_UINT32:
      return CONFUTE_STORE(UInt32, Narrowed<uint32_t>(value, *field));
    case FieldDescriptor::CPPTYPE_UINT64:
      return CONFUTE_STORE(UInt64, Narrowed<uint64_t>(value, *field));
    case FieldDescriptor::CPPTYPE_BOOL:
      return CONFUTE_STORE(Bool, value != 0);
    default:
      const auto number = Narrowed<int32_t>(value, *field);
      if (!IsOpenEnum(*field) && field->enum_type()->FindValueByNumber(number) == nullptr) {
        ReportNumberOutOfRange(value, *field);
      }
      return CONFUTE_STORE(EnumValue, number);
  }
}

bool HasLowerKey(const FieldValue& left, const FieldValue& right) {
  const FieldValue a = left.Entry().first;
  const FieldValue b = right.Entry().first;
  if (a.field->cpp_type() == FieldDescriptor::CPPTYPE_STRING) return a.Text() < b.Text();
  return std::pair(!a.IsNegative(), a.Integer()) < std::pair(!b.IsNegative(), b.Integer());
}

}  // namespace

void FieldWriter::Signed(int64_t value) const { StoreInteger(value, message, field); }

void FieldWriter::Unsigned(uint64_t value) const { StoreInteger(value, message, field); }

void FieldWriter::Float(double value) const {
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE) return CONFUTE_STORE(Double, value);
  if (std::isfinite(value) && std::fabs(value) > std::numeric_limits<float>::max()) {
    ReportNumberOutOfRange(value, *field);
  }
  CONFUTE_STORE(Float, AsFloat(value));
}

void FieldWriter::Text(std::string_view value) const { CONFUTE_STORE(String, std::string(value)); }

Message& FieldWriter::Submessage() const {
  return field->is_repeated() ? *message->GetReflection()->AddMessage(message, field)
                              : *message->GetReflection()->MutableMessage(message, field);
}

std::pair<FieldWriter, FieldWriter> FieldWriter::Entry() const {
  Message* entry = &Submessage();
  return {{entry, field->message_type()->map_key()}, {entry, field->message_type()->map_value()}};
}

uint64_t FieldValue::Integer() const {
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return static_cast<uint64_t>(CONFUTE_LOAD(Int32));
    case FieldDescriptor::CPPTYPE_INT64:
      return static_cast<uint64_t>(CONFUTE_LOAD(Int64));
    case FieldDescriptor::CPPTYPE_UINT32:
      return CONFUTE_LOAD(UInt32);
    case FieldDescriptor::CPPTYPE_UINT64:
      return CONFUTE_LOAD(UInt64);
    case FieldDescriptor::CPPTYPE_BOOL:
      return CONFUTE_LOAD(Bool) ? 1 : 0;
    default:
      return static_cast<uint64_t>(CONFUTE_LOAD(EnumValue));
  }
}

bool FieldValue::IsNegative() const {
  return field->cpp_type() != FieldDescriptor::CPPTYPE_UINT64 && Integer() > INT64_MAX;
}

double FieldValue::Float() const {
  return field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE ? CONFUTE_LOAD(Double)
                                                              : AsDouble(CONFUTE_LOAD(Float));
}

std::string FieldValue::Text() const { return CONFUTE_LOAD(String); }

const Message& FieldValue::Submessage() const { return CONFUTE_LOAD(Message); }

std::pair<FieldValue, FieldValue> FieldValue::Entry() const {
  const Message* entry = &Submessage();
  return {{entry, field->message_type()->map_key()}, {entry, field->message_type()->map_value()}};
}

std::vector<FieldValue> ValuesOf(const Message& message, const FieldDescriptor& field) {
  const auto& reflection = *message.GetReflection();
  if (!field.is_repeated()) {
    const bool is_set = !field.has_presence() || reflection.HasField(message, &field) ||
                        field.containing_type()->map_key() != nullptr;
    return std::vector<FieldValue>(is_set ? 1 : 0, {&message, &field});
  }
  std::vector<FieldValue> values(reflection.FieldSize(message, &field), {&message, &field});
  for (size_t i = 0; i < values.size(); ++i) values[i].index = static_cast<int>(i);
  if (field.is_map()) std::stable_sort(values.begin(), values.end(), HasLowerKey);
  return values;
}

}  // namespace confute::internal::proto

#undef CONFUTE_STORE
#undef CONFUTE_LOAD
