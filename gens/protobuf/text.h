// Fields in protobuf's text format, as reports show them.
#pragma once

#include <confute/internal/protobuf_values.h>

#include <string>

namespace confute::internal::proto {

std::string PrintValue(const FieldValue& value);
// Its value, a list in brackets, or "unset".
std::string PrintWholeField(const Message& message, const FieldDescriptor& field);

}  // namespace confute::internal::proto
