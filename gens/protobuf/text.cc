#include "gens/protobuf/text.h"

#include <confute/gen/protobuf.h>
#include <google/protobuf/text_format.h>

namespace confute::internal::proto {

// Unlike DebugString, the text format is stable, and it sorts maps.
std::string PrintMessage(const Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  printer.SetUseShortRepeatedPrimitives(true);
  std::string text;
  printer.PrintToString(message, &text);
  if (text.ends_with(' ')) text.pop_back();
  return "{" + text + "}";
}

std::string PrintValue(const FieldValue& value) {
  if (value.field->message_type() != nullptr) return PrintMessage(value.Submessage());
  std::string text;
  google::protobuf::TextFormat::PrintFieldValueToString(*value.message, value.field, value.index,
                                                        &text);
  return text;
}

std::string PrintWholeField(const Message& message, const FieldDescriptor& field) {
  std::string text;
  for (const FieldValue& value : ValuesOf(message, field)) {
    text += (text.empty() ? "" : ", ") + PrintValue(value);
  }
  if (field.is_repeated()) return "[" + text + "]";
  return text.empty() ? "unset" : text;
}

}  // namespace confute::internal::proto
