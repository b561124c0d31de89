#include <confute/gen/protobuf.h>

#include "gens/protobuf/drawer.h"
#include "gens/protobuf/inverter.h"
#include "gens/protobuf/overrides.h"
#include "gens/protobuf/plan.h"

namespace confute::internal::proto {

MessageRules::MessageRules(const Descriptor& type) : plan_(&PlanOf(type)) {
  if (plan_->endless_field == nullptr) return;
  ReportMisuse("gen::Protobuf: no " + std::string(type.full_name()) +
               " is complete, because required messages follow each other without end from " +
               std::string(plan_->endless_field->full_name()));
}

MessageRules::MessageRules(const MessageRules& other) = default;
MessageRules& MessageRules::operator=(const MessageRules& other) = default;
MessageRules::~MessageRules() = default;

void MessageRules::Add(std::string_view field, FieldGenerator generator) {
  overrides_ = AddOverride(std::move(overrides_), *plan_, field, std::move(generator));
}

void MessageRules::Draw(Source& source, Tag tag, Message& message) const {
  DrawMessage(source, tag.label, *plan_, overrides_.get(), message);
}

bool MessageRules::Invert(const Message& message, ChoiceList& out) const {
  return DictateMessage(message, *plan_, overrides_.get(), out);
}

}  // namespace confute::internal::proto
