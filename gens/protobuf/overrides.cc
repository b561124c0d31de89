#include "gens/protobuf/overrides.h"

#include <algorithm>
#include <set>

#include "engine/support/spelling.h"

namespace confute::internal::proto {
namespace {

[[noreturn]] void ReportBadOverride(std::string_view name, const std::string& problem) {
  ReportMisuse("gen::Protobuf: WithField(\"" + std::string(name) + "\"): " + problem);
}

// Returns the fields of this type and of every type that it can hold.
std::vector<const FieldDescriptor*> ReachableFields(const MessagePlan& root) {
  std::vector<const FieldDescriptor*> fields;
  std::vector<const MessagePlan*> plans = {&root};
  std::set<const MessagePlan*> seen = {nullptr, &root};
  for (size_t i = 0; i < plans.size(); ++i) {
    for (const Slot& slot : plans[i]->slots) {
      for (const FieldPlan& field : slot.fields) {
        fields.push_back(field.descriptor);
        if (seen.insert(field.message).second) plans.push_back(field.message);
      }
    }
  }
  return fields;
}

const FieldPlan* FieldNamed(const MessagePlan& plan, std::string_view name) {
  for (const Slot& slot : plan.slots) {
    for (const FieldPlan& field : slot.fields) {
      if (field.name == name) return &field;
    }
  }
  return nullptr;
}

// `step` is the part of `name` that `plan` has no field for.
[[noreturn]] void ReportUnknownField(const MessagePlan& root, std::string_view name,
                                     const MessagePlan& plan, std::string_view step) {
  std::vector<std::string_view> names;
  for (const Slot& slot : plan.slots) {
    for (const FieldPlan& field : slot.fields) names.emplace_back(field.name);
  }
  std::string_view nearest = NearestName(step, names);
  if (nearest.empty()) {
    names.clear();
    for (const FieldDescriptor* field : ReachableFields(root)) {
      names.emplace_back(field->full_name());
      if (field->name() == name && nearest.empty()) nearest = names.back();
    }
    if (nearest.empty()) nearest = NearestName(name, names);
  }
  ReportBadOverride(
      name, std::string(plan.descriptor->full_name()) + " has no field named " + std::string(step) +
                (nearest.empty() ? "" : "; did you mean " + std::string(nearest) + "?"));
}

// Fills in the override's path.
void ResolveField(const MessagePlan& root, std::string_view name, Override& override) {
  const MessagePlan* plan = &root;
  for (std::string_view rest = name;;) {
    const std::string_view step = rest.substr(0, rest.find('.'));
    const FieldPlan* field = FieldNamed(*plan, step);
    if (field == nullptr) {
      for (const FieldDescriptor* anywhere : ReachableFields(root)) {
        if (anywhere->full_name() != name) continue;
        override.path = {anywhere};
        override.is_anywhere = true;
        return;
      }
      ReportUnknownField(root, name, *plan, step);
    }
    override.path.push_back(field->descriptor);
    if (step.size() == rest.size()) return;
    rest.remove_prefix(step.size() + 1);
    plan = field->message;
    if (plan == nullptr) ReportBadOverride(name, field->name + " is not a message");
  }
}

bool TypeFits(const ValueType& type, const FieldDescriptor& field) {
  using Kind = ValueType::Kind;
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return type.message == field.message_type();
    case FieldDescriptor::CPPTYPE_ENUM:
      return type.enumeration == field.enum_type() || type.kind == Kind::kInteger;
    case FieldDescriptor::CPPTYPE_STRING:
      return type.kind == Kind::kText;
    case FieldDescriptor::CPPTYPE_BOOL:
      return type.kind == Kind::kBool;
    case FieldDescriptor::CPPTYPE_FLOAT:
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return type.kind == Kind::kFloat;
    default:
      return type.kind == Kind::kInteger;
  }
}

// Says why the generator cannot fill the field, or returns nothing if it can.
std::string DescribeMismatch(const FieldGenerator& generator, const FieldDescriptor& field) {
  if (generator.multiplicity == Multiplicity::kMany && !field.is_repeated())
    return "is not repeated";
  if (generator.multiplicity == Multiplicity::kOptional) {
    if (field.is_repeated()) return "is repeated";
    if (field.is_required() || field.containing_type()->map_key() != nullptr) return "is required";
  }
  const bool makes_entries = generator.key.kind != ValueType::Kind::kNone;
  if (!field.is_map()) {
    return !makes_entries && TypeFits(generator.value, field) ? "" : "holds " + TypeNameOf(field);
  }
  const FieldDescriptor& key = *field.message_type()->map_key();
  const FieldDescriptor& value = *field.message_type()->map_value();
  if (TypeFits(generator.key, key) && TypeFits(generator.value, value)) return "";
  return "maps " + TypeNameOf(key) + " to " + TypeNameOf(value);
}

}  // namespace

MessageRules::MessageRules(const Descriptor& type) : plan_(&PlanOf(type)) {
  if (plan_->required_cycle == nullptr) return;
  ReportMisuse("gen::Protobuf: no " + std::string(type.full_name()) +
               " is complete, because required messages follow each other without end from " +
               std::string(plan_->required_cycle->full_name()));
}

MessageRules::MessageRules(const MessageRules& other) = default;
MessageRules& MessageRules::operator=(const MessageRules& other) = default;
MessageRules::~MessageRules() = default;

void MessageRules::Add(std::string_view name, FieldGenerator generator) {
  Override override = {{}, false, std::move(generator), overrides_};
  ResolveField(*plan_, name, override);
  const FieldDescriptor& field = *override.path.back();
  if (const std::string mismatch = DescribeMismatch(override.generator, field); !mismatch.empty()) {
    ReportBadOverride(name, "the generator makes " + std::string(override.generator.type_name) +
                                ", but " + std::string(field.full_name()) + " " + mismatch);
  }
  overrides_ = std::make_shared<const Override>(std::move(override));
}

const FieldGenerator* FieldPath::GeneratorOf(const FieldPlan& field) const {
  for (const Override* known = overrides_; known != nullptr; known = known->earlier.get()) {
    const auto& path = known->path;
    if (path.back() != field.descriptor) continue;
    if (known->is_anywhere ||
        std::equal(path.begin(), path.end() - 1, outer_.begin(), outer_.end())) {
      return &known->generator;
    }
  }
  return nullptr;
}

bool FieldPath::MustStayUnset(const FieldPlan& field) const {
  return field.message != nullptr && !field.is_always_set &&
         (outer_.size() >= kMaxMessageDepth || field.message->required_cycle != nullptr);
}

}  // namespace confute::internal::proto
