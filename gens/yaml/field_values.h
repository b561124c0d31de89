// Reads the numbers and names that a strategy gives to fields.
#pragma once

#include <confute/internal/catalog.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "gens/yaml/document.h"

namespace confute::internal::yaml {

// The values for one field. Ranges stay unexpanded until List, so that a huge one can be refused.
class FieldValues {
 public:
  // `items` are values, or ranges such as 1..5. With no items, an enum or a bool takes all its
  // values.
  FieldValues(const FieldSpec& field, const Value& name, const std::vector<Value>& items);

  double count() const;
  std::vector<FieldValue> List() const;

 private:
  struct Run {
    FieldValue first;
    uint64_t more = 0;
  };

  std::vector<Run> runs_;
};

FieldValue ReadFieldValue(const FieldSpec& field, const Value& value);

// Reads a number above zero.
uint64_t ReadAmount(const Value& value);

// Reads one number or a range, and returns its bounds.
std::pair<uint64_t, uint64_t> ReadCounts(const Value& value);

}  // namespace confute::internal::yaml
