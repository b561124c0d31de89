#include "engine/stress/input_shape.h"

#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/support/words.h"

namespace confute::internal {
namespace {

// Only a line this short is taken to hold counts, and only so many are remembered.
constexpr size_t kMaxCountsInALine = 4;
constexpr size_t kMaxCountsKept = 16;

using Words = std::vector<absl::string_view>;
using Lines = std::vector<Words>;

Lines SplitLines(std::string_view text) {
  Lines lines = SplitIntoWords<absl::string_view>(text);
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

// Zero for a word that is no count.
size_t ValueOf(absl::string_view word) {
  size_t value = 0;
  return absl::SimpleAtoi(word, &value) ? value : 0;
}

// A word of an earlier line, which stands alone as a block.
struct CountWord {
  size_t block;
  size_t word;
};

// Lines in a row that have one form.
struct Block {
  enum class Form { kFixedWidths, kCountedWords, kCountedCharacters, kOwnCount };

  Form form = Form::kFixedWidths;
  absl::flat_hash_set<size_t> widths;
  CountWord items = {};
  std::optional<CountWord> rows = std::nullopt;  // Without it, the block is one line.
  size_t missing_rows = 0;                       // A tree of n vertices has n - 1 lines.
};

// Guesses the blocks of a text from its first line down. The latest count that fits is taken.
class LayoutGuesser {
 public:
  explicit LayoutGuesser(const Lines& lines) : lines_(lines) {}

  std::vector<Block> Run() {
    for (size_t line = 0; line < lines_.size();) {
      Block block = FormOf(lines_[line]);
      const size_t rows = FindRows(line, block);
      for (size_t row = line; row < line + rows; ++row) block.widths.insert(lines_[row].size());
      if (block.widths.size() > 1) block.form = Block::Form::kFixedWidths;
      if (!block.rows && lines_[line].size() <= kMaxCountsInALine) AddCounts(lines_[line]);
      blocks_.push_back(std::move(block));
      line += rows;
    }
    return std::move(blocks_);
  }

 private:
  std::optional<CountWord> FindCount(size_t value) const {
    for (const auto& [count, word] : counts_) {
      if (count == value && value > 1) return word;
    }
    return std::nullopt;
  }

  void AddCounts(const Words& words) {
    for (size_t word = words.size(); word-- > 0;)
      counts_.push_front({ValueOf(words[word]), {blocks_.size(), word}});
    if (counts_.size() > kMaxCountsKept) counts_.resize(kMaxCountsKept);
  }

  Block FormOf(const Words& words) const {
    if (const auto count = FindCount(words.size())) return {Block::Form::kCountedWords, {}, *count};
    if (const auto count = words.size() == 1 ? FindCount(words[0].size()) : std::nullopt)
      return {Block::Form::kCountedCharacters, {}, *count};
    const bool has_own_count =
        words.size() > kMaxCountsInALine && ValueOf(words[0]) == words.size() - 1;
    return {has_own_count ? Block::Form::kOwnCount : Block::Form::kFixedWidths, {}};
  }

  // The counted lines are those of the same width, or all that are left unless this is a list.
  size_t FindRows(size_t line, Block& block) {
    if (line >= run_end_) {
      for (run_end_ = line;
           run_end_ < lines_.size() && lines_[run_end_].size() == lines_[line].size();)
        ++run_end_;
    }
    const size_t same = run_end_ - line;
    const size_t left = block.form == Block::Form::kCountedWords ? same : lines_.size() - line;
    const std::pair<size_t, size_t> guesses[] = {{same, 0}, {same, 1}, {left, 0}};
    for (const auto& [rows, missing] : guesses) {
      block.missing_rows = missing;
      if (rows > 1 && (block.rows = FindCount(rows + missing))) return rows;
    }
    return 1;
  }

  const Lines& lines_;
  std::vector<Block> blocks_;
  std::deque<std::pair<size_t, CountWord>> counts_;  // The latest first.
  size_t run_end_ = 0;
};

bool HasForm(const Words& words, const Block& block, size_t items) {
  switch (block.form) {
    case Block::Form::kFixedWidths:
      return block.widths.contains(words.size());
    case Block::Form::kCountedWords:
      return items > 0 && words.size() == items;
    case Block::Form::kCountedCharacters:
      return words.size() == 1 && words[0].size() == items;
    case Block::Form::kOwnCount:
      return words.size() > 1 && ValueOf(words[0]) == words.size() - 1;
  }
  return false;
}

bool IsInteger(absl::string_view word) {
  absl::ConsumePrefix(&word, "-");
  return !word.empty() && absl::c_all_of(word, absl::ascii_isdigit);
}

}  // namespace

bool KeepsLayout(std::string_view original, std::string_view smaller) {
  if (original.ends_with('\n') != smaller.ends_with('\n')) return false;
  const Lines lines = SplitLines(smaller);
  std::vector<size_t> first_lines;  // Of each block so far.
  const auto value_of = [&](CountWord count) {
    const Words& words = lines[first_lines[count.block]];
    return count.word < words.size() ? ValueOf(words[count.word]) : 0;
  };
  size_t line = 0;
  for (const Block& block : LayoutGuesser(SplitLines(original)).Run()) {
    const size_t rows = block.rows ? value_of(*block.rows) - block.missing_rows : 1;
    if (rows > lines.size() - line) return false;
    const bool is_counted =
        block.form == Block::Form::kCountedWords || block.form == Block::Form::kCountedCharacters;
    const size_t items = is_counted ? value_of(block.items) : 0;
    first_lines.push_back(line);
    for (const size_t end = line + rows; line < end; ++line) {
      if (!HasForm(lines[line], block, items)) return false;
    }
  }
  return line == lines.size();
}

bool KeepsKindsOfWords(std::string_view original, std::string_view smaller) {
  absl::flat_hash_set<absl::string_view> words;
  absl::flat_hash_set<char> characters;  // Of the words that are no integers.
  for (const Words& line : SplitLines(original)) {
    for (const absl::string_view word : line) {
      words.insert(word);
      if (!IsInteger(word)) characters.insert(word.begin(), word.end());
    }
  }
  const auto is_like_them = [&](absl::string_view word) {
    if (words.contains(word)) return true;
    // Most formats count from one.
    if (IsInteger(word)) return absl::StripPrefix(word, "-")[0] != '0';
    return absl::c_all_of(word, [&](char c) { return characters.contains(c); }) &&
           absl::c_any_of(word, absl::ascii_isalnum);
  };
  return absl::c_all_of(SplitLines(smaller),
                        [&](const Words& line) { return absl::c_all_of(line, is_like_them); });
}

}  // namespace confute::internal
