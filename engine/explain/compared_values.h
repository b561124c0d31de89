// The values that a failing run compared its own with. They are the likeliest to pass, and random
// ones would never hit them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/choice/tree.h"
#include "engine/run/runner.h"

namespace confute::internal {

class ComparedValues {
 public:
  ComparedValues(Runner& runner, const RunOptions& options, const Tree& failing,
                 const ComparisonLog& log);

  // For an integer, of its value; for a string, of its size. All are in range.
  std::vector<uint64_t> Numbers(NodeId id) const;
  // For a string. This may run the property a few times.
  std::vector<std::string> Texts(NodeId id) const;

 private:
  Runner& runner_;
  RunOptions options_;
  const Tree& tree_;
  std::unique_ptr<const ComparisonLog> log_;
};

}  // namespace confute::internal
