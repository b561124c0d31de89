// Which fields take their values from a user's generators.
#pragma once

#include <confute/gen/protobuf.h>

#include <memory>
#include <vector>

#include "gens/protobuf/plan.h"

namespace confute::internal::proto {

struct Override {
  std::vector<const FieldDescriptor*> path;  // From the outermost message, unless it is anywhere.
  bool is_anywhere;
  FieldGenerator generator;
  std::shared_ptr<const Override> earlier;
};

// Where a walk through a message is, and so which overrides hold.
class FieldPath {
 public:
  explicit FieldPath(const Override* overrides) : overrides_(overrides) {}

  void Enter(const FieldPlan& field) { outer_.push_back(field.descriptor); }
  void Leave() { outer_.pop_back(); }

  // The generator that was given last for a field of the current message, or null.
  const FieldGenerator* GeneratorOf(const FieldPlan& field) const;
  // Whether the field has no value here: it is too deep, or its type has no finite message.
  bool MustStayUnset(const FieldPlan& field) const;

 private:
  const Override* overrides_;
  std::vector<const FieldDescriptor*> outer_;
};

}  // namespace confute::internal::proto
