#include "engine/stress/input_shape.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace confute::internal {
namespace {

// Only a line this short is taken to hold counts, of this many lines after it.
constexpr size_t kMaxCountsInALine = 4;
constexpr size_t kMaxCountedLists = 3;

using Words = std::vector<absl::string_view>;

std::vector<Words> SplitLines(std::string_view text) {
  std::vector<Words> lines;
  for (const absl::string_view line :
       absl::StrSplit(absl::string_view(text.data(), text.size()), '\n'))
    lines.push_back(absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty()));
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

bool Equals(absl::string_view word, size_t count) { return word == std::to_string(count); }

// How a word may count the items of a line: its words, its characters, or the words after it.
enum class Counting { kWords, kCharacters, kRest };

bool Counts(const std::vector<Words>& lines, size_t line, size_t word, size_t counted,
            Counting counting) {
  if (counted >= lines.size() || word >= lines[line].size()) return false;
  const Words& items = lines[counted];
  if (counting == Counting::kRest)
    return line == counted && Equals(items[word], items.size() - word - 1);
  if (line == counted || lines[line].size() > kMaxCountsInALine) return false;
  return counting == Counting::kWords ? Equals(lines[line][word], items.size())
                                      : items.size() == 1 && items[0].size() > 1 &&
                                            Equals(lines[line][word], items[0].size());
}

bool KeepsLine(const std::vector<Words>& before, const std::vector<Words>& after, size_t counted) {
  bool is_counted = false;
  for (size_t line = counted - std::min(counted, kMaxCountedLists); line <= counted; ++line) {
    for (size_t word = 0; word < (line == counted ? 1 : kMaxCountsInALine); ++word) {
      for (const Counting counting : {Counting::kWords, Counting::kCharacters, Counting::kRest}) {
        // The first item of a counted list may equal the number of the others by chance.
        if (!Counts(before, line, word, counted, counting) || (is_counted && line == counted))
          continue;
        const Words& items = after[counted];
        const bool is_one_character = counting == Counting::kCharacters && items.size() == 1 &&
                                      items[0].size() == 1 && word < after[line].size() &&
                                      Equals(after[line][word], 1);
        if (!is_one_character && !Counts(after, line, word, counted, counting)) return false;
        is_counted = true;
      }
    }
  }
  return is_counted ? !after[counted].empty() : after[counted].size() == before[counted].size();
}

// Returns how many lines come before those that the first line counts, or else the number of all.
// A tree of n vertices has n - 1 lines.
std::optional<size_t> KeepsLineCounts(const std::vector<Words>& before,
                                      const std::vector<Words>& after) {
  size_t uncounted = before.size();
  for (size_t word = 0; word < std::min(before[0].size(), kMaxCountsInALine); ++word) {
    for (size_t others = 0; others <= kMaxCountedLists + 1 && others + 1 < before.size();
         ++others) {
      if (!Equals(before[0][word], before.size() - others)) continue;
      if (word >= after[0].size() || after.size() <= others ||
          !Equals(after[0][word], after.size() - others))
        return std::nullopt;
      uncounted = std::min(uncounted, std::max<size_t>(others, 1));
    }
  }
  if (uncounted == before.size() && after.size() != before.size()) return std::nullopt;
  return uncounted;
}

bool IsInteger(absl::string_view word) {
  absl::ConsumePrefix(&word, "-");
  return !word.empty() && absl::c_all_of(word, absl::ascii_isdigit);
}

// Zero is a common mistake, since most formats count from one.
bool KeepsKindsOfWords(const std::vector<Words>& before, const std::vector<Words>& after) {
  absl::flat_hash_set<absl::string_view> words;
  absl::flat_hash_set<char> characters;  // Of the words that are no integers.
  for (const Words& line : before) {
    for (const absl::string_view word : line) {
      words.insert(word);
      if (!IsInteger(word)) characters.insert(word.begin(), word.end());
    }
  }
  return absl::c_all_of(after, [&](const Words& line) {
    return absl::c_all_of(line, [&](absl::string_view word) {
      if (words.contains(word)) return true;
      if (IsInteger(word)) return absl::StripPrefix(word, "-")[0] != '0';
      return absl::c_all_of(word, [&](char c) { return characters.contains(c); }) &&
             absl::c_any_of(word, absl::ascii_isalnum);
    });
  });
}

}  // namespace

bool KeepsShape(std::string_view original, std::string_view smaller) {
  const std::vector<Words> before = SplitLines(original);
  const std::vector<Words> after = SplitLines(smaller);
  if (before.empty() || after.empty() || original.ends_with('\n') != smaller.ends_with('\n'))
    return false;
  const std::optional<size_t> uncounted = KeepsLineCounts(before, after);
  if (!uncounted || !KeepsKindsOfWords(before, after)) return false;
  absl::flat_hash_set<size_t> widths;
  for (size_t line = *uncounted; line < before.size(); ++line) widths.insert(before[line].size());
  for (size_t line = 0; line < after.size(); ++line) {
    // The rows of a matrix are counted both ways.
    const bool is_like_the_first =
        line > *uncounted && after[line].size() == after[*uncounted].size();
    const bool is_kept = line < *uncounted || (line == *uncounted && widths.size() == 1)
                             ? KeepsLine(before, after, line)
                         : widths.size() == 1 ? is_like_the_first
                                              : widths.contains(after[line].size());
    if (!is_kept) return false;
  }
  return true;
}

}  // namespace confute::internal
