// The printed value that a search for choices aims at, and the pieces that it can be made from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/choice/node.h"
#include "engine/support/random.h"

namespace confute::internal {

class WantedText {
 public:
  explicit WantedText(std::string printed);

  const std::string& printed() const { return printed_; }

  // The edit distance from another printed value. `work` grows by the steps that it took.
  uint32_t DistanceFrom(std::string_view other, uint64_t& work);

  // A value for this choice that is likely to give some piece of the text.
  uint64_t PickNumber(const Node& node, Random& random) const;
  std::string PickString(std::string_view old, Random& random) const;

 private:
  std::string printed_;
  std::string bytes_;  // With its escapes undone.
  std::vector<uint64_t> integers_;
  std::vector<double> reals_;
  std::vector<uint32_t> row_;
};

}  // namespace confute::internal
