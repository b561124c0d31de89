#include "engine/choice/pacing.h"

#include <algorithm>

namespace confute::internal {
namespace {

constexpr uint64_t kSimpleOpeningCases = 10;
constexpr uint64_t kUsualTopScale = 100;
constexpr uint64_t kRareTopScale = 2000;
constexpr uint64_t kFirstHugeCase = 40;
constexpr uint64_t kCasesPerHugeOne = 20;
// Cases of 128 to 4,096 elements cost little, and what fails on them shrinks quickly.
constexpr uint64_t kFirstMediumCase = 20;
constexpr uint64_t kCasesPerMediumOne = 4;
constexpr uint32_t kMinMediumScale = 128;
constexpr uint64_t kMediumDoublings = 6;
constexpr uint64_t kCasesPerLongOne = 256;
constexpr uint32_t kScaleBesideLongOne = 2;
constexpr uint64_t kCasesWithRoundSizes = 512;

}  // namespace

RandomStyle StyleOfCase(uint64_t index, Random& random) {
  const uint64_t top = std::min(index, random.OneIn(50) ? kRareTopScale : kUsualTopScale);
  const bool is_simple = index < kSimpleOpeningCases || random.OneIn(6);
  const bool is_huge = index >= kFirstHugeCase && index % kCasesPerHugeOne == 0;
  const bool is_medium = index >= kFirstMediumCase && index % kCasesPerMediumOne == 1;
  const uint64_t doublings = index / kCasesPerMediumOne % kMediumDoublings;
  return {.scale = static_cast<uint32_t>(random.OneIn(2) ? random.SmallUpTo(top) : top),
          .favour_simple = is_simple,
          .favour_edges = !is_simple && random.OneIn(3),
          .favour_huge = is_huge || is_medium,
          .huge_scale = is_huge ? UINT32_MAX : kMinMediumScale << doublings};
}

RandomStyle StyleOfCaseInRun(uint64_t index, Random& random) {
  // The length grows with the index, so that a short run is quick even at quadratic cost.
  if (index % kCasesPerLongOne == kCasesPerLongOne - 1) {
    return {.scale = kScaleBesideLongOne,
            .long_size = static_cast<uint32_t>(std::min<uint64_t>(index, UINT32_MAX))};
  }
  RandomStyle style = StyleOfCase(index, random);
  // Some patterns give only one collection of each size, so later cases vary the size.
  if (index >= kCasesWithRoundSizes)
    style.huge_scale -= static_cast<uint32_t>(random.Below(style.huge_scale / 2));
  return style;
}

bool CanAvoidRepeats(uint64_t passed, uint64_t rejected) { return rejected < 200 + 20 * passed; }

}  // namespace confute::internal
