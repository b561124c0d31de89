#include "engine/choice/weights.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <vector>

namespace confute::internal {
namespace {

// Weights that are computed from other draws could otherwise fill the memory.
constexpr size_t kMaxWeightings = 1 << 14;

// The running totals of each set of weights.
std::map<WeightsId, std::vector<uint64_t>>& Weightings() {
  static auto* const weightings = new std::map<WeightsId, std::vector<uint64_t>>;
  return *weightings;
}

}  // namespace

WeightsId RegisterWeights(const uint32_t* weights, size_t count) {
  const std::string_view bytes(reinterpret_cast<const char*>(weights), count * sizeof(*weights));
  const auto id = static_cast<WeightsId>(HashBytes(bytes)) | 1;
  if (Weightings().size() < kMaxWeightings && !Weightings().contains(id)) {
    std::vector<uint64_t>& totals = Weightings()[id] = {weights, weights + count};
    std::partial_sum(totals.begin(), totals.end(), totals.begin());
  }
  return id;
}

uint64_t SampleAlternative(const Node& node, Random& random) {
  const auto known = node.weights == 0 ? Weightings().end() : Weightings().find(node.weights);
  if (known == Weightings().end() || known->second.size() != node.hi + 1) {
    return random.UpTo(node.hi);
  }
  const std::vector<uint64_t>& totals = known->second;
  return std::upper_bound(totals.begin(), totals.end(), random.Below(totals.back())) -
         totals.begin();
}

}  // namespace confute::internal
