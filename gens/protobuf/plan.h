// Lists the fields of a message type in the order in which they are drawn.
#pragma once

#include <confute/internal/protobuf_values.h>

#include <cstdint>
#include <string>
#include <vector>

namespace confute::internal::proto {

// Beyond this depth only required messages are set, which leaves room under the 100 levels that
// protobuf's parser accepts.
inline constexpr size_t kMaxMessageDepth = 64;

struct MessagePlan;

struct FieldPlan {
  const FieldDescriptor* descriptor;
  std::string name;
  uint32_t label;
  uint32_t type;               // The type tag of one value.
  uint32_t whole_type;         // The type tag of the list or optional around the values.
  const MessagePlan* message;  // Null unless its values are messages.
  bool is_always_set;
  bool is_open_enum;
};

// One field, or the members of a oneof.
struct Slot {
  std::vector<FieldPlan> fields;
  const google::protobuf::OneofDescriptor* oneof = nullptr;
  std::string name;
  uint32_t label = 0;
};

struct MessagePlan {
  const Descriptor* descriptor = nullptr;
  uint32_t type = 0;
  std::vector<Slot> slots;  // By field number, with extensions. A oneof has its lowest number.
  // A field that leads into a cycle of required messages, or null.
  const FieldDescriptor* required_cycle = nullptr;
};

// Plans are made once, and last as long as the process.
const MessagePlan& PlanOf(const Descriptor& type);

// Whether the enum field can hold numbers that its enum does not list.
bool IsOpenEnum(const FieldDescriptor& field);

// Returns a name such as "int32" or "shop.Item".
std::string TypeNameOf(const FieldDescriptor& field);

}  // namespace confute::internal::proto
