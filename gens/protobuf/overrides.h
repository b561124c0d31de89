// Tracks which fields take their values from a user's generators.
#pragma once

#include <confute/gen/protobuf.h>

#include <memory>
#include <vector>

#include "gens/protobuf/plan.h"

namespace confute::internal::proto {

struct Override {
  std::vector<const FieldDescriptor*> path;  // Starts at the outermost message.
  bool is_anywhere;                          // If set, the path is one field, wherever it occurs.
  FieldGenerator generator;
  std::shared_ptr<const Override> earlier;
};

// The position of a walk through nested messages, which decides the overrides that apply.
class FieldPath {
 public:
  explicit FieldPath(const Override* overrides) : overrides_(overrides) {}

  void Enter(const FieldPlan& field) { outer_.push_back(field.descriptor); }
  void Leave() { outer_.pop_back(); }

  // The generator that was given last for a field of the current message, or null.
  const FieldGenerator* GeneratorOf(const FieldPlan& field) const;
  // True if the field is nested too deeply, or if its type has no finite message.
  bool MustStayUnset(const FieldPlan& field) const;

 private:
  const Override* overrides_;
  std::vector<const FieldDescriptor*> outer_;
};

}  // namespace confute::internal::proto
