#include "gens/protobuf/plan.h"

#include <confute/internal/names.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace confute::internal::proto {
namespace {

// This is a template because each of the two calls exists only in some versions of protobuf.
template <class Field>
bool IsOpenInThisVersion(const Field& field) {
  if constexpr (requires { field.legacy_enum_field_treated_as_closed(); }) {
    return !field.legacy_enum_field_treated_as_closed();
  } else {
    return field.file()->syntax() == field.file()->SYNTAX_PROTO3;
  }
}

std::vector<const FieldDescriptor*> FieldsByNumber(const Descriptor& type) {
  std::vector<const FieldDescriptor*> fields;
  if (type.extension_range_count() > 0) type.file()->pool()->FindAllExtensions(&type, &fields);
  for (int i = 0; i < type.field_count(); ++i) fields.push_back(type.field(i));
  std::sort(fields.begin(), fields.end(),
            [](auto* a, auto* b) { return a->number() < b->number(); });
  return fields;
}

class Planner {
 public:
  const MessagePlan& Plan(const Descriptor& type) {
    const auto [entry, is_new] = plans_.try_emplace(&type);
    MessagePlan& plan = entry->second;
    if (!is_new) return plan;
    plan.descriptor = &type;
    plan.type = HashName(type.full_name());
    plan.required_cycle = FindRequiredCycle(type);
    for (const FieldDescriptor* field : FieldsByNumber(type)) {
      FieldPlan field_plan = PlanField(*field);
      SlotOf(*field, plan).fields.push_back(std::move(field_plan));
    }
    return plan;
  }

 private:
  FieldPlan PlanField(const FieldDescriptor& field) {
    const std::string type = TypeNameOf(field);
    const bool is_in_entry = field.containing_type()->map_key() != nullptr;
    return {.descriptor = &field,
            .name = std::string(field.name()),
            .label = HashName(field.name()),
            .type = HashName(type),
            .whole_type = HashName((field.is_repeated() ? "repeated " : "optional ") + type),
            .message = field.message_type() != nullptr ? &Plan(*field.message_type()) : nullptr,
            .is_always_set = !field.is_repeated() &&
                             (field.is_required() || !field.has_presence() || is_in_entry),
            .is_open_enum = field.enum_type() != nullptr && IsOpenEnum(field)};
  }

  static Slot& SlotOf(const FieldDescriptor& field, MessagePlan& plan) {
    const auto* oneof = field.real_containing_oneof();
    for (Slot& slot : plan.slots) {
      if (oneof != nullptr && slot.oneof == oneof) return slot;
    }
    const std::string name(oneof != nullptr ? oneof->name() : field.name());
    return plan.slots.emplace_back(Slot{{}, oneof, name, HashName(name)});
  }

  // While a type is being searched, its entry holds the field being followed, so reaching the type
  // again reveals a cycle.
  const FieldDescriptor* FindRequiredCycle(const Descriptor& type) {
    const auto [entry, is_new] = required_cycles_.try_emplace(&type);
    const FieldDescriptor*& cycle = entry->second;
    if (!is_new) return cycle;
    for (const FieldDescriptor* field : FieldsByNumber(type)) {
      if (field->message_type() == nullptr) continue;
      if (!field->is_required() && type.map_key() == nullptr) continue;
      cycle = field;
      if (FindRequiredCycle(*field->message_type()) != nullptr) return field;
    }
    return cycle = nullptr;
  }

  std::map<const Descriptor*, MessagePlan> plans_;
  std::map<const Descriptor*, const FieldDescriptor*> required_cycles_;
};

}  // namespace

const MessagePlan& PlanOf(const Descriptor& type) {
  static std::mutex mutex;
  // Never freed, since generators may be used while static objects are being destroyed.
  static auto* const kPlanner = new Planner();
  const std::lock_guard lock(mutex);
  return kPlanner->Plan(type);
}

bool IsOpenEnum(const FieldDescriptor& field) { return IsOpenInThisVersion(field); }

std::string TypeNameOf(const FieldDescriptor& field) {
  if (field.message_type() != nullptr) return std::string(field.message_type()->full_name());
  if (field.enum_type() != nullptr) return std::string(field.enum_type()->full_name());
  return std::string(field.type_name());
}

}  // namespace confute::internal::proto
