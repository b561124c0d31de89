// Generators of grids, text, and arrays whose elements constrain each other. Any may be huge.
#pragma once

#include <confute/gen/many.h>
#include <confute/internal/large_layout.h>
#include <confute/source.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace confute {
namespace gen {

struct LetterOptions {
  Size min_size = 1;
  Size max_size = internal::kUnbounded;
  std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz";
};

struct PartitionOptions {
  Size min_parts = 1;
  Size max_parts = internal::kUnbounded;
  int64_t min_part = 1;
};

struct GridOptions {
  Size min_rows = 1;
  Size max_rows = 1000;
  Size min_columns = 1;
  Size max_columns = 1000;
};

}  // namespace gen

namespace internal {

class DistinctGenerator : public NodeGenerator<DistinctGenerator, std::vector<int64_t>> {
 public:
  DistinctGenerator(int64_t lo, int64_t hi, const gen::ManyOptions& options);
  std::vector<int64_t> DrawNode(Source& source, Tag tag) const;

 private:
  int64_t lo_;
  int64_t hi_;
  SizeRange size_;
};

class OrderGenerator : public NodeGenerator<OrderGenerator, std::vector<int>> {
 public:
  OrderGenerator(const gen::ManyOptions& options, int first);
  std::vector<int> DrawNode(Source& source, Tag tag) const;

 private:
  SizeRange size_;
  int first_;
};

class PartitionGenerator : public NodeGenerator<PartitionGenerator, std::vector<int64_t>> {
 public:
  PartitionGenerator(int64_t total, const gen::PartitionOptions& options);
  std::vector<int64_t> DrawNode(Source& source, Tag tag) const;

 private:
  int64_t total_;
  int64_t min_part_;
  SizeRange cuts_;
};

class LettersGenerator : public NodeGenerator<LettersGenerator, std::string> {
 public:
  explicit LettersGenerator(const gen::LetterOptions& options);
  std::string DrawNode(Source& source, Tag tag) const;

 private:
  std::string alphabet_;
  SizeRange size_;
};

void CheckGrid(const gen::GridOptions& options);
// The path from a grid to one of its cells, for reports.
std::string NameCell(size_t row, size_t column);

template <class Cell>
using GridRow = std::conditional_t<std::is_same_v<Cell, char>, std::string, std::vector<Cell>>;

template <class G>
class GridGenerator : public NodeGenerator<GridGenerator<G>, std::vector<GridRow<ValueOf<G>>>> {
  using Row = GridRow<ValueOf<G>>;

 public:
  GridGenerator(G cell, const gen::GridOptions& options)
      : cell_(std::move(cell)), options_(options) {
    CheckGrid(options);
  }

  CONFUTE_INTERNAL_UNCOVERED std::vector<Row> DrawNode(Source& source, Tag tag) const {
    Chooser& chooser = ChooserOf(source);
    chooser.OpenGroup({tag.label, kGridType});
    const SpanCloser closer(chooser);
    const size_t height = DrawSize(chooser, kRowsLabel, {options_.min_rows, options_.max_rows});
    const size_t width =
        DrawSize(chooser, kColumnsLabel, {options_.min_columns, options_.max_columns});
    const auto draw_cell = [&](size_t index) {
      if (!chooser.describing()) return source.Draw(cell_);
      return source.Draw(Label(NameCell(index / width, index % width), /*id=*/0), cell_);
    };
    const RowLayout layout = {width, options_.max_rows, options_.max_columns};
    auto cells = DrawVector(source, {kCellsLabel, kTypeId<std::vector<ValueOf<G>>>},
                            {height * width, height * width}, draw_cell, &layout);
    std::vector<Row> rows;
    for (auto next = std::make_move_iterator(cells.begin()); rows.size() < height; next += width) {
      rows.emplace_back(next, next + width);
    }
    return rows;
  }

 private:
  static constexpr uint32_t kRowsLabel = HashName("rows");
  static constexpr uint32_t kColumnsLabel = HashName("columns");
  static constexpr uint32_t kCellsLabel = HashName("cells");

  G cell_;
  gen::GridOptions options_;
};

}  // namespace internal

namespace gen {

// A std::vector<int64_t> of distinct integers in [lo, hi]. Its size is at most that of the range.
inline auto DistinctIntegers(int64_t lo, int64_t hi, const ManyOptions& options = {}) {
  return internal::DistinctGenerator(lo, hi, options);
}

// A std::vector<int> that holds `first`, `first + 1` and so on, in any order. Shrinks towards
// ascending.
inline auto Orders(const ManyOptions& options = {}, int first = 1) {
  return internal::OrderGenerator(options, first);
}

// A std::vector<int64_t> of parts that add up to `total`. Shrinks towards fewer parts, with the
// last as large as possible.
inline auto Partitions(int64_t total, const PartitionOptions& options = {}) {
  return internal::PartitionGenerator(total, options);
}

// A std::string. Shrinks towards shorter, and the alphabet's first letter.
inline auto Letters(const LetterOptions& options = {}) {
  return internal::LettersGenerator(options);
}

// A std::vector of equally long rows. A row of chars is a std::string.
template <class G>
auto Grids(G cell, const GridOptions& options = {}) {
  static_assert(Generator<G>, "gen::Grids needs a generator of its cells.");
  return internal::GridGenerator<G>(std::move(cell), options);
}

}  // namespace gen
}  // namespace confute
