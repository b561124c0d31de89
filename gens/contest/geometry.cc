// Draws distinct points and convex polygons. A polygon is the hull of some points. A random hull
// has few corners, so a larger polygon is built from its sides: the shortest vectors that differ in
// direction, each with its opposite.

#include <confute/gen/geometry.h>
#include <confute/gen/integers.h>

#include <algorithm>
#include <numeric>
#include <string_view>

#include "engine/support/format.h"
#include "engine/support/random.h"
#include "gens/contest/free_slots.h"

namespace confute::internal {
namespace {

// Up to this many corners may come from a hull.
constexpr size_t kMaxHullPoints = 64;

// These bounds keep every product of coordinates within 64 bits.
SizeRange CheckPointOptions(std::string_view generator, const gen::PointOptions& options) {
  constexpr int64_t kMaxCoordinate = 1'000'000'000;
  if (options.lo > options.hi)
    ReportBadBounds(generator, options.lo, options.hi, "the range is empty");
  if (options.lo < -kMaxCoordinate || options.hi > kMaxCoordinate)
    ReportBadBounds(generator, options.lo, options.hi, "coordinates must lie within 10^9 of 0");
  return CheckManySizes(generator, {options.min_size, options.max_size});
}

int64_t Cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
Point Minus(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

std::vector<Point> HullOf(std::vector<Point> points) {
  std::sort(points.begin(), points.end());
  std::vector<Point> hull;
  for (int half = 0; half < 2 && !points.empty(); ++half) {
    const size_t start = hull.size();
    for (const Point point : points) {
      while (hull.size() >= start + 2 &&
             Cross(Minus(hull.back(), hull.end()[-2]), Minus(point, hull.back())) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

// Up to `count` directions of the right half plane, shortest first, for as long as a polygon with
// these sides and their opposites is no wider or taller than `room`.
std::vector<Point> ShortestSides(size_t count, int64_t room) {
  std::vector<Point> sides;
  Point extent;
  const auto add = [&](Point side) {
    extent = {extent.x + side.x, extent.y + std::abs(side.y)};
    if (sides.size() == count || extent.x > room || extent.y > room) return false;
    sides.push_back(side);
    return true;
  };
  for (int64_t length = 1;; ++length) {
    for (int64_t x = 1; x <= length; ++x) {
      const int64_t y = length - x;
      if (std::gcd(x, y) != 1) continue;
      // Adds each side together with its 90-degree rotation, so that width and height grow alike.
      if (!add({x, y}) || !add({y, -x})) return sides;
    }
  }
}

std::vector<Point> RoundPolygon(size_t corners, int64_t lo, int64_t hi, uint64_t key) {
  std::vector<Point> sides = ShortestSides((corners + 1) / 2, hi - lo);
  Point room = {hi - lo, hi - lo};
  for (const Point side : sides) room = Minus(room, {side.x, std::abs(side.y)});
  Random random(key);
  const int64_t most_stretch = (hi - lo) / (hi - lo - std::min(room.x, room.y));
  for (Point& side : sides) {
    const int64_t stretch =
        key == 0 ? 1 : most_stretch - static_cast<int64_t>(random.Below((most_stretch + 1) / 2));
    side = {side.x * stretch, side.y * stretch};
  }
  std::sort(sides.begin(), sides.end(), [](Point a, Point b) { return Cross(a, b) > 0; });

  std::vector<Point> polygon;
  Point corner;
  int64_t bottom = 0;
  for (const int sign : {1, -1}) {
    for (const Point side : sides) {
      polygon.push_back(corner);
      corner = {corner.x + sign * side.x, corner.y + sign * side.y};
      bottom = std::min(bottom, corner.y);
    }
  }
  polygon.resize(corners);
  for (Point& point : polygon) point = {lo + point.x, lo + point.y - bottom};
  return polygon;
}

}  // namespace

PointGenerator::PointGenerator(const gen::PointOptions& options)
    : lo_(options.lo), hi_(options.hi), size_(CheckPointOptions("Points", options)) {
  const auto side = static_cast<uint64_t>(hi_ - lo_ + 1);
  size_.max = std::min<uint64_t>(size_.max, side * side);
  if (size_.min > size_.max)
    ReportBadBounds("Points", lo_, hi_,
                    Format("there are not {} points in that square", size_.min));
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

PolygonGenerator::PolygonGenerator(const gen::PointOptions& options)
    : lo_(options.lo), hi_(options.hi), size_(CheckPointOptions("ConvexPolygons", options)) {
  size_.min = std::max<size_t>(size_.min, 3);
  size_.max = std::min(size_.max, 2 * ShortestSides((size_.max + 1) / 2, hi_ - lo_).size());
  if (size_.min > size_.max) {
    ReportBadBounds("ConvexPolygons", lo_, hi_,
                    Format("{} corners are needed, and at most {} are allowed and known to fit",
                           size_.min, size_.max));
  }
}

std::vector<Point> PolygonGenerator::operator()(Source& source) const {
  const int corners = source.Draw(
      "max_corners", gen::Sizes(static_cast<int>(size_.min), static_cast<int>(size_.max)));
  const auto count = static_cast<size_t>(corners);
  if (count <= kMaxHullPoints) {
    std::vector<Point> hull = HullOf(
        source.Draw("points", gen::Points({.lo = lo_, .hi = hi_, .max_size = kMaxHullPoints})));
    hull.resize(std::min(hull.size(), count));
    if (hull.size() >= size_.min) return hull;
  }
  return RoundPolygon(count, lo_, hi_,
                      ChooserOf(source).Unsigned({HashName("key"), 0}, 0, UINT64_MAX));
}

}  // namespace confute::internal
