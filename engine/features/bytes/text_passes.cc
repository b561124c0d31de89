// Passes on a string as lines, groups, tokens and names.

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "engine/features/bytes/bytes.h"
#include "engine/features/bytes/string_target.h"

namespace confute::internal {
namespace {

// Shorter strings are left to the passes on bytes, which need few calls for them.
constexpr size_t kLeastStructuredText = 24;
constexpr size_t kLeastShortText = 4;
// These passes make several attempts for each byte, and the last one for each pair of tokens.
constexpr size_t kMaxTextForRuns = 512;
constexpr size_t kMaxTextForMerging = 64;
constexpr size_t kMaxTokensForPairs = 32;
constexpr size_t kMaxTokensInARun = 8;
constexpr size_t kMaxBytesInARun = 3;

using FindSpan = ByteRange (*)(std::string_view text, size_t at);

// Where each span starts, and where the last one ends.
std::vector<size_t> Boundaries(std::string_view text, FindSpan span_at) {
  std::vector<size_t> boundaries = {0};
  while (boundaries.back() < text.size())
    boundaries.push_back(span_at(text, boundaries.back()).end);
  return boundaries;
}

void DeleteChunksOf(StringTarget& target, FindSpan span_at) {
  std::vector<size_t> boundaries = Boundaries(target.text(), span_at);
  SweepChunks(
      target.state(), [&] { return boundaries.size() - 1; },
      [&](size_t begin, size_t end) {
        if (target.TryReplacing({boundaries[begin], boundaries[end]}, ""))
          boundaries = Boundaries(target.text(), span_at);
        return true;
      });
}

// Calls `attempt` on each group, the outer ones first, and again after each gain.
void SweepGroups(StringTarget& target, bool (*attempt)(StringTarget&, ByteRange)) {
  size_t misses = 0;
  for (size_t at = 0;
       at < target.text().size() && misses < MaxMissesInARow(target.state().best());) {
    const std::optional<ByteRange> group = GroupAt(target.text(), at);
    if (group && attempt(target, *group)) {
      misses = 0;
    } else {
      misses += group ? 1 : 0;
      ++at;
    }
  }
}

bool EmptyGroup(StringTarget& target, ByteRange group) {
  return group.size() > 2 && target.TryReplacing({group.begin + 1, group.end - 1}, "");
}

// Deletes a group or its brackets, or puts a group from within it in its place.
bool UnwrapGroup(StringTarget& target, ByteRange group) {
  const std::string text(target.text());
  const ByteRange content = {group.begin + 1, group.end - 1};
  if (target.TryReplacing(group, "") || target.TryReplacing(group, content.In(text)) ||
      target.TryReplacing({0, text.size()}, group.In(text)) || target.TryReplacing(group, "0")) {
    return true;
  }
  for (size_t at = content.begin; at < content.end; ++at) {
    const std::optional<ByteRange> inner = GroupAt(text, at);
    if (!inner || inner->end > content.end) continue;
    if (target.TryReplacing(group, inner->In(text))) return true;
    at = inner->end - 1;
  }
  return false;
}

std::string WithTokenReplaced(std::string_view text, std::string_view name, std::string_view word) {
  std::string result;
  for (ByteRange token; (token = TokenAt(text, token.end)).size() > 0;)
    result += token.In(text) == name ? word : token.In(text);
  return result;
}

// A name keeps its meaning only if all of its uses change together, and to a new name.
bool Rename(StringTarget& target, const std::string& name) {
  const std::string text(target.text());
  const auto try_word = [&](std::string_view word) {
    return target.Try(WithTokenReplaced(text, name, word));
  };
  if (absl::ascii_isdigit(static_cast<unsigned char>(name[0])))
    return try_word("0") || try_word("1") || try_word("9") ||
           try_word(std::string(name.size() - 1, '9'));
  char letter = 'a';
  while (letter < 'z' && WithTokenReplaced(text, {&letter, 1}, "") != text) ++letter;
  return try_word({&letter, 1}) || try_word("0");
}

void DeleteRunsOf(StringTarget& target, FindSpan span_at, size_t most) {
  for (size_t count = 1; count <= most; ++count) {
    std::vector<size_t> boundaries = Boundaries(target.text(), span_at);
    for (size_t first = 0; first + count < boundaries.size();) {
      if (target.TryReplacing({boundaries[first], boundaries[first + count]}, "")) {
        boundaries = Boundaries(target.text(), span_at);
      } else {
        ++first;
      }
    }
  }
}

bool DeleteTwoTokens(StringTarget& target) {
  const std::string text(target.text());
  const std::vector<size_t> at = Boundaries(text, TokenAt);
  if (at.size() > kMaxTokensForPairs) return false;
  for (size_t second = 2; second + 1 < at.size(); ++second) {
    const std::string without = std::string(text).erase(at[second], at[second + 1] - at[second]);
    for (size_t first = 0; first + 1 < second; ++first) {
      if (target.Try(std::string(without).erase(at[first], at[first + 1] - at[first]))) return true;
    }
  }
  return false;
}

// One separator or operand may do for a longer one.
bool MergeTwoBytes(StringTarget& target) {
  const std::string text(target.text());
  for (size_t at = 0; at + 2 <= text.size(); ++at) {
    for (const char byte : std::string_view("0a \n")) {
      if (target.TryReplacing({at, at + 2}, {&byte, 1})) return true;
    }
  }
  return false;
}

}  // namespace

void DeleteLinesAndTokens(ShrinkState& state) {
  ForEachStringOfSize(state, kLeastStructuredText, SIZE_MAX, [](StringTarget& target) {
    if (!LooksLikeText(target.text())) return;
    if (target.text().find('\n') != std::string_view::npos) DeleteChunksOf(target, LineAt);
    SweepGroups(target, EmptyGroup);
    if (target.text().size() >= kLeastStructuredText) DeleteChunksOf(target, TokenAt);
  });
}

void UnwrapGroups(ShrinkState& state) {
  ForEachStringOfSize(state, kLeastShortText, SIZE_MAX, [](StringTarget& target) {
    if (LooksLikeText(target.text())) SweepGroups(target, UnwrapGroup);
  });
}

void ShortenNames(ShrinkState& state) {
  ForEachStringOfSize(state, kLeastShortText, SIZE_MAX, [](StringTarget& target) {
    if (!LooksLikeText(target.text())) return;
    absl::flat_hash_set<std::string> tried;
    const size_t most = MaxMissesInARow(target.state().best());
    for (size_t at = 0; at < target.text().size() && tried.size() < most;
         at = TokenAt(target.text(), at).end) {
      const std::string name(TokenAt(target.text(), at).In(target.text()));
      const bool is_a_part = name.size() > 1 && name.size() < target.text().size();
      if (is_a_part && IsNameByte(name[0]) && tried.insert(name).second) Rename(target, name);
    }
  });
}

void DeleteShortRuns(ShrinkState& state) {
  ForEachStringOfSize(state, kLeastShortText, kMaxTextForRuns, [](StringTarget& target) {
    if (LooksLikeText(target.text())) DeleteRunsOf(target, TokenAt, kMaxTokensInARun);
    DeleteRunsOf(
        target,
        [](std::string_view /*text*/, size_t at) {
          return ByteRange{at, at + 1};
        },
        kMaxBytesInARun);
  });
}

void DeletePairs(ShrinkState& state) {
  ForEachStringOfSize(state, kLeastShortText, kMaxTextForMerging, [](StringTarget& target) {
    while (DeleteTwoTokens(target) || MergeTwoBytes(target)) {
    }
  });
}

}  // namespace confute::internal
