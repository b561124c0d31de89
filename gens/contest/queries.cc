#include <confute/gen/integers.h>
#include <confute/gen/queries.h>
#include <confute/lines.h>

namespace confute {
namespace internal {
namespace {

// A range lies between two drawn indices, which keeps ranges from crowding to one side, or it is a
// special case. A recipe takes each entry equally often, and its "greatest" pattern takes the last.
enum class RangeShape : uint8_t { kBetween, kOneIndex, kFromStart, kToEnd, kWhole };
constexpr RangeShape kRangeShapes[] = {
    RangeShape::kBetween,  RangeShape::kBetween,   RangeShape::kBetween, RangeShape::kBetween,
    RangeShape::kOneIndex, RangeShape::kFromStart, RangeShape::kToEnd,   RangeShape::kWhole};

}  // namespace

SizeRange CheckQueries(const gen::QueryOptions& options) {
  if (!options.hi) ReportMisuse("gen::Queries: give the last index, as in {.hi = n}");
  if (options.lo > *options.hi)
    ReportBadBounds("Queries", options.lo, *options.hi, "there are no indices");
  return CheckManySizes("Queries", {options.min_size, options.max_size});
}

void DrawIndices(Source& source, const gen::QueryOptions& options, Query& query) {
  const int64_t hi = options.hi.value_or(options.lo);
  const auto indices = gen::Integers(options.lo, hi);
  if (!query.is_range) {
    query.l = query.r = source.Draw("i", indices);
    return;
  }
  // The case records the range itself, so that its ends shrink as any indices do.
  Chooser& chooser = ChooserOf(source);
  Chooser::Mark marks[3];
  uint64_t ends[2];
  const bool is_signed = options.lo < 0;
  for (const size_t end : {0, 1}) {
    marks[end] = chooser.GetMark();
    ends[end] =
        chooser.Integer({HashName(end == 0 ? "l" : "r"), kTypeId<int64_t>},
                        {static_cast<uint64_t>(options.lo), static_cast<uint64_t>(hi), is_signed});
  }
  marks[2] = chooser.GetMark();
  const RangeShape shape =
      kRangeShapes[chooser.Index({HashName("reach"), 0}, std::size(kRangeShapes))];
  query.l = static_cast<int64_t>(ends[0]);
  query.r = shape == RangeShape::kOneIndex ? query.l : static_cast<int64_t>(ends[1]);
  if (shape == RangeShape::kFromStart || shape == RangeShape::kWhole) query.l = options.lo;
  if (shape == RangeShape::kToEnd || shape == RangeShape::kWhole) query.r = hi;
  if (query.l > query.r) std::swap(query.l, query.r);

  chooser.Amend(marks[0], static_cast<uint64_t>(query.l));
  chooser.Amend(marks[1], static_cast<uint64_t>(query.r));
  chooser.Amend(marks[2], 0);
  if (!chooser.describing()) return;
  chooser.Describe(marks[0], {"l", "int64_t", std::to_string(query.l)});
  chooser.Describe(marks[1], {"r", "int64_t", std::to_string(query.r)});
}

}  // namespace internal

std::string ValuePrinter<Query>::Print(const Query& query) {
  Lines lines;
  lines.Tokens(query);
  return std::string(lines.text());
}

}  // namespace confute
