// Mutations of a string as tokens, lines and groups, with parts of other entries and the
// program's own words.

#include <algorithm>
#include <optional>

#include "engine/features/bytes/bytes.h"
#include "engine/features/bytes/string_edit.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxTokensInARow = 32;

// Numbers at which parsers change their representation, or overflow.
constexpr std::string_view kEdgeNumbers[] = {
    "0",   "1",     "-1",         "0.0",        "1.5",
    "255", "65536", "2147483647", "4294967296", "9223372036854775807",
    "1e9", "1e999", "0x7f",       "-0",         "18446744073709551616",
};
constexpr std::string_view kBrackets[] = {"()", "[]", "{}", "<>", "\"\"", "''"};

size_t PickBoundary(std::string_view text, Random& random) {
  return TokenAt(text, random.UpTo(text.size())).begin;
}

// Some tokens in a row, a line, or a group with or without its brackets.
ByteRange PickSpan(std::string_view text, Random& random) {
  const size_t at = PickBoundary(text, random);
  const uint64_t kind = random.Below(8);
  if (kind == 0) return LineAt(text, at);
  if (kind <= 2) {
    if (const std::optional<ByteRange> group = FindGroup(text, at))
      return kind == 1 ? *group : ByteRange{group->begin + 1, group->end - 1};
  }
  return {at, SkipTokens(text, at, 1 + random.SmallUpTo(kMaxTokensInARow))};
}

// Mostly keeps the word apart from the names beside it.
bool PutWord(StringEdit& edit, ByteRange range, std::string_view word) {
  if (word.empty()) return false;
  const std::string_view text = edit.text();
  const bool separates = !edit.random().OneIn(4);
  const bool joins_before =
      range.begin > 0 && IsNameByte(text[range.begin - 1]) && IsNameByte(word.front());
  const bool joins_after =
      range.end < text.size() && IsNameByte(text[range.end]) && IsNameByte(word.back());
  const size_t end = range.begin + word.size();
  if (!edit.sized().Replace(range, word)) return false;
  if (separates && joins_after && end <= edit.size()) edit.sized().Replace({end, end}, " ");
  if (separates && joins_before && range.begin <= edit.size())
    edit.sized().Replace({range.begin, range.begin}, " ");
  return true;
}

// Finds a span in the example that comes after the same byte as this place, so that it is likely to
// fit here.
ByteRange PickSpanLike(std::string_view example, std::string_view text, size_t at, Random& random) {
  const ByteRange any = PickSpan(example, random);
  if (at == 0 || random.OneIn(2)) return any;
  const size_t before = example.find(text[at - 1], any.begin);
  if (before == std::string_view::npos) return any;
  const size_t begin = before + 1;
  // It also ends where the rest of this text could go on.
  const size_t end = SkipTokens(example, begin, 1 + random.SmallUpTo(kMaxTokensInARow));
  const size_t same_end = example.find(text[at - 1], end);
  return {begin, same_end != std::string_view::npos && random.OneIn(2) ? same_end + 1 : end};
}

bool InsertSpan(StringEdit& edit) {
  const size_t at = PickBoundary(edit.text(), edit.random());
  const std::string_view example = edit.PickExample().text();
  return PutWord(edit, {at, at}, PickSpanLike(example, edit.text(), at, edit.random()).In(example));
}

bool ReplaceSpan(StringEdit& edit) {
  const ByteRange old = PickSpan(edit.text(), edit.random());
  const std::string_view example = edit.PickExample().text();
  return PutWord(edit, old,
                 PickSpanLike(example, edit.text(), old.begin, edit.random()).In(example));
}

bool ReplaceToken(StringEdit& edit) {
  Random& random = edit.random();
  const ByteRange old = TokenAt(edit.text(), random.UpTo(edit.size()));
  if (old.size() > 0 && IsNameByte(edit.text()[old.begin]) && random.OneIn(4))
    return PutWord(edit, old, random.Pick(kEdgeNumbers));
  const std::string_view example = edit.PickExample().text();
  return PutWord(edit, old, TokenAt(example, random.UpTo(example.size())).In(example));
}

bool RepeatSpan(StringEdit& edit) {
  const ByteRange span = PickSpan(edit.text(), edit.random());
  bool has_grown = false;
  for (uint64_t left = 1 + edit.random().SmallUpTo(7); left > 0 && span.end <= edit.size(); --left)
    has_grown |= PutWord(edit, {span.end, span.end}, span.In(edit.text()));
  return has_grown;
}

bool WrapSpan(StringEdit& edit) {
  const ByteRange span = PickSpan(edit.text(), edit.random());
  const std::string_view pair = edit.random().Pick(kBrackets);
  return edit.sized().Replace({span.end, span.end}, pair.substr(1)) && span.begin <= edit.size() &&
         edit.sized().Replace({span.begin, span.begin}, pair.substr(0, 1));
}

// Joins the start of this text with the end of another, or puts that after the whole.
bool JoinExample(StringEdit& edit) {
  Random& random = edit.random();
  const std::string_view example = edit.PickExample().text();
  const size_t at = random.OneIn(2) ? edit.size() : PickBoundary(edit.text(), random);
  const size_t from = random.OneIn(3) ? 0 : PickSpanLike(example, edit.text(), at, random).begin;
  return PutWord(edit, {at, edit.size()},
                 example.substr(from, edit.size() - at + edit.sized().room()));
}

bool EditSpan(StringEdit& edit) {
  switch (edit.random().Below(16)) {
    case 0:
      return WrapSpan(edit);
    case 1:
      return RepeatSpan(edit);
    case 2:
    case 3:
      return JoinExample(edit);
    case 4:
    case 5:
      return edit.size() > 1 && edit.sized().Replace(PickSpan(edit.text(), edit.random()), "");
    case 6:
    case 7:
    case 8:
      return ReplaceToken(edit);
    case 9:
    case 10:
    case 11:
      return ReplaceSpan(edit);
    default:
      return InsertSpan(edit);
  }
}

bool EditWord(StringEdit& edit) {
  Random& random = edit.random();
  const std::string_view word = edit.dictionary().Pick(random);
  const size_t at = random.OneIn(4) ? edit.size() : random.UpTo(edit.size());
  const ByteRange token = TokenAt(edit.text(), at);
  switch (random.Below(4)) {
    case 0:
      return edit.sized().Replace({at, std::min(at + word.size(), edit.size())}, word);
    case 1:
      return PutWord(edit, token, word);
    default:
      return PutWord(edit, {token.begin, token.begin}, word);
  }
}

}  // namespace

bool MutateTokens(Mutant& mutant) {
  StringEdit edit(mutant);
  return edit && edit.ApplySeveral(EditSpan, /*most=*/2);
}

bool InsertWord(Mutant& mutant) {
  if (mutant.learner<ByteLearner>().dictionary().empty()) return false;
  StringEdit edit(mutant);
  return edit && edit.ApplySeveral(EditWord, /*most=*/2);
}

}  // namespace confute::internal
