// Reads the numbers and names that a strategy gives to fields.
#pragma once

#include <confute/internal/catalog.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "gens/yaml/document.h"

namespace confute::internal::yaml {

// The values for one field. A range is not written out, since it may prove too large.
class FieldValues {
 public:
  // From values, and ranges such as 1..5. With none, all those of an enum or a bool.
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

// A number above zero.
uint64_t ReadAmount(const Value& value);

// One number, or a range.
std::pair<uint64_t, uint64_t> ReadCounts(const Value& value);

}  // namespace confute::internal::yaml
