#include "engine/observe/points.h"

namespace confute::internal {
namespace {

struct PointSuggestions {
  uint64_t count;
  uint64_t latest[256];
};
constinit PointSuggestions suggested_points{};

}  // namespace

void SuggestPoint(uint64_t point) {
  auto& [count, latest] = suggested_points;
  latest[count++ % std::size(latest)] = point;
}

void SuggestAnyPointUpTo(uint64_t last) {
  for (int i = 0; i < 2; ++i) SuggestPoint(Random(suggested_points.count).UpTo(last));
}

uint64_t SamplePoint(uint64_t max, Random& random) {
  const auto& [count, latest] = suggested_points;
  if (count > 0 && !random.OneIn(4)) {
    return std::min(max, latest[random.Below(std::min<uint64_t>(count, std::size(latest)))]);
  }
  return random.OneIn(4) ? random.SmallUpTo(max) : random.UpTo(std::min<uint64_t>(max, 7));
}

}  // namespace confute::internal
