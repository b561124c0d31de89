// Generators of points with integer coordinates. They shrink towards fewer, and nearer the origin.
#pragma once

#include <confute/gen/many.h>
#include <confute/gen/size.h>
#include <confute/source.h>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace confute {

struct Point {
  int64_t x = 0;
  int64_t y = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the comparison with 0.
  friend auto operator<=>(const Point&, const Point&) = default;
};

namespace gen {

struct PointOptions {
  int64_t lo = -1'000'000'000;  // Of both coordinates.
  int64_t hi = 1'000'000'000;
  Size min_size = 0;
  Size max_size = internal::kUnbounded;
};

}  // namespace gen

namespace internal {

class PointGenerator : public NodeGenerator<PointGenerator, std::vector<Point>> {
 public:
  explicit PointGenerator(const gen::PointOptions& options);
  std::vector<Point> DrawNode(Source& source, Tag tag) const;

 private:
  int64_t lo_;
  int64_t hi_;
  SizeRange size_;
};

class PolygonGenerator {
 public:
  explicit PolygonGenerator(const gen::PointOptions& options);
  std::vector<Point> operator()(Source& source) const;

 private:
  int64_t lo_;
  int64_t hi_;
  SizeRange size_;
};

}  // namespace internal

namespace gen {

// A std::vector<Point> in which no two are equal.
inline auto Points(const PointOptions& options = {}) { return internal::PointGenerator(options); }

// A std::vector<Point> of at least three corners, anticlockwise, with no three in a line.
inline auto ConvexPolygons(const PointOptions& options = {}) {
  return internal::PolygonGenerator(options);
}

}  // namespace gen
}  // namespace confute
