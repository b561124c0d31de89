#include <confute/gen/alternatives.h>

#include "absl/container/inlined_vector.h"
#include "engine/support/format.h"

namespace confute::internal {

WeightsId CheckWeights(const int64_t* weights, size_t count) {
  absl::InlinedVector<uint32_t, 16> checked;
  for (size_t i = 0; i < count; ++i) {
    if (weights[i] < 1 || weights[i] > UINT32_MAX) {
      ReportMisuse(
          Format("gen::Weighted: a weight must be from 1 to {}, not {}", UINT32_MAX, weights[i]));
    }
    checked.push_back(static_cast<uint32_t>(weights[i]));
  }
  return RegisterWeights(checked.data(), count);
}

}  // namespace confute::internal
