// The pass for text in which a number says how many words or lines follow, as in a contest's input.

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "engine/features/bytes/bytes.h"
#include "engine/features/bytes/string_target.h"
#include "engine/support/words.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxCountsTried = 16;

// A text as lines of words. It is written back with one space between words.
using Table = std::vector<std::vector<std::string>>;

std::string WriteTable(const Table& table) {
  return absl::StrJoin(table, "\n", [](std::string* out, const std::vector<std::string>& words) {
    *out += absl::StrJoin(words, " ");
  });
}

// Deletes items that one number counts, and lowers that number to match.
class CountedItems {
 public:
  CountedItems(StringTarget& target, Table& table, size_t line, size_t word)
      : target_(target), table_(table), line_(line), word_(word) {}

  size_t count() const {
    size_t value = 0;
    return absl::SimpleAtoi(table_[line_][word_], &value) && value <= target_.text().size() ? value
                                                                                            : 0;
  }

  // The items are the words or the characters of the next lines that have so many, as in two lists
  // of one length, or else the rest of the number's own line.
  void DeleteColumns() {
    Sweep([&] { return count(); },
          [&](Table& table, size_t begin, size_t end) {
            const auto erase = [&](auto& items, size_t first) {
              if (items.size() != first + count()) return false;
              items.erase(items.begin() + first + begin, items.begin() + first + end);
              return true;
            };
            const auto erase_in = [&](size_t line) {
              return line < table.size() && (erase(table[line], 0) ||
                                             (table[line].size() == 1 && erase(table[line][0], 0)));
            };
            size_t line = line_ + 1;
            if (!erase_in(line) && !erase_in(++line)) return erase(table[line_], word_ + 1);
            while (erase_in(++line)) {
            }
            return true;
          });
  }

  // Which of the later lines are counted is unknown, so any may go.
  void DeleteLines() {
    const auto later = [&] { return table_.size() - line_ - (table_.back().empty() ? 2 : 1); };
    Sweep([&] { return count() <= later() + 1 ? later() : 0; },
          [&](Table& table, size_t begin, size_t end) {
            table.erase(table.begin() + line_ + 1 + begin, table.begin() + line_ + 1 + end);
            return true;
          });
  }

 private:
  void Sweep(absl::FunctionRef<size_t()> size,
             absl::FunctionRef<bool(Table&, size_t, size_t)> erase) {
    bool has_items = true;
    SweepChunks(
        target_.state(), [&] { return has_items && count() > 0 ? size() : 0; },
        [&](size_t begin, size_t end) {
          if (end - begin > count()) return false;
          Table edited = table_;
          has_items = erase(edited, begin, end);
          edited[line_][word_] = std::to_string(count() - (end - begin));
          if (has_items && target_.Try(WriteTable(edited))) table_ = std::move(edited);
          return true;
        });
  }

  StringTarget& target_;
  Table& table_;
  size_t line_;
  size_t word_;
};

}  // namespace

void DeleteCountedItems(ShrinkState& state) {
  ForEachStringOfSize(state, 4, SIZE_MAX, [](StringTarget& target) {
    if (!absl::ascii_isdigit(static_cast<unsigned char>(target.text()[0])) ||
        !LooksLikeText(target.text()))
      return;
    Table table = SplitIntoWords<std::string>(target.text());
    size_t tried = 0;
    for (size_t line = 0; line < table.size() && tried < kMaxCountsTried; ++line) {
      // A longer line is a list, of which only the first word may be a count.
      for (size_t word = 0; word < (table[line].size() <= 4 ? table[line].size() : 1); ++word) {
        const uint64_t gains = target.state().gains();
        CountedItems items(target, table, line, word);
        items.DeleteColumns();
        items.DeleteLines();
        tried = target.state().gains() == gains ? tried + 1 : 0;
      }
    }
  });
}

}  // namespace confute::internal
