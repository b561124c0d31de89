#include <confute/gen/geometry.h>
#include <confute/gen/integers.h>

#include "engine/support/format.h"
#include "gens/contest/coordinates.h"
#include "gens/contest/free_slots.h"

namespace confute::internal {

PointGenerator::PointGenerator(const gen::PointOptions& options)
    : lo_(options.lo), hi_(options.hi), size_(CheckPointOptions("Points", options)) {
  const auto side = static_cast<uint64_t>(hi_ - lo_ + 1);
  size_.max = std::min<uint64_t>(size_.max, side * side);
  if (size_.min > size_.max)
    BadBounds("Points", lo_, hi_, Format("there are not {} points in that square", size_.min));
}

std::vector<Point> PointGenerator::DrawNode(Source& source, Tag tag) const {
  const auto side = static_cast<uint64_t>(hi_ - lo_ + 1);
  FreeSlots slots(side * side - 1);
  const auto coordinates = gen::Integers(lo_, hi_);
  const auto draw = [&](Source& s) {
    const auto x = static_cast<uint64_t>(s.Draw("x", coordinates) - lo_);
    const auto y = static_cast<uint64_t>(s.Draw("y", coordinates) - lo_);
    const uint64_t slot = slots.Take(x * side + y);
    if (slot != x * side + y) ChooserOf(s).NoteRepeat();
    return Point{lo_ + static_cast<int64_t>(slot / side), lo_ + static_cast<int64_t>(slot % side)};
  };
  return DrawVector(source, tag, size_, [&](size_t /*index*/) { return source.Draw(draw); });
}

}  // namespace confute::internal
