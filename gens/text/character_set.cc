#include "gens/text/character_set.h"

#include <confute/source.h>

#include <algorithm>

#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

constexpr CharacterSet::Run kRunsOfOneEncodedLength[] = {
    {kLastAscii + 1, 0x7FF},
    {0x800, kFirstHighSurrogate - 1},
    {kLastSurrogate + 1, kFirstSupplementary - 1},
    {kFirstSupplementary, kLastCodePoint}};

}  // namespace

CharacterSet::CharacterSet(std::vector<Run> runs) {
  std::sort(runs.begin(), runs.end(), [](Run a, Run b) { return a.first < b.first; });
  for (const Run& run : runs) {
    for (char32_t code = run.first; code <= std::min(run.last, kLastAscii); ++code) {
      ascii_.Add(static_cast<uint8_t>(code));
    }
  }
  for (const Run& bounds : kRunsOfOneEncodedLength) {
    const size_t earlier = wide_.size();
    for (const Run& run : runs) {
      const Run part = {std::max(run.first, bounds.first), std::min(run.last, bounds.last)};
      if (part.first > part.last) continue;
      if (wide_.size() > earlier && part.first <= wide_.back().last + 1) {
        wide_.back().last = std::max(wide_.back().last, part.last);
      } else {
        wide_.push_back(part);
      }
    }
  }
}

size_t CharacterSet::FindRun(char32_t code) const {
  const auto ends_before = [code](Run run) { return run.last < code; };
  return std::partition_point(wide_.begin(), wide_.end(), ends_before) - wide_.begin();
}

bool CharacterSet::Has(char32_t code) const {
  if (code <= kLastAscii) return ascii_.Has(static_cast<uint8_t>(code));
  const size_t run = FindRun(code);
  return run < wide_.size() && wide_[run].first <= code;
}

// ASCII and wide characters add the same length to a case, so the shrinker prefers ASCII, which is
// the first alternative.
char32_t CharacterSet::Draw(Chooser& chooser, Tag tag) const {
  if (IsAscii()) return DrawAscii(chooser, tag);
  if (!HasAscii()) return DrawWide(chooser, tag);
  const bool is_wide = chooser.OpenAlternative(tag, 2, /*site=*/0) == 1;
  const SpanCloser closer(chooser);
  return is_wide ? DrawWide(chooser, {}) : DrawAscii(chooser, {0, kTypeId<char>});
}

char32_t CharacterSet::DrawAscii(Chooser& chooser, Tag tag) const {
  return chooser.String(tag, {.size = {1, 1}, .alphabet = ascii_, .is_text = true}).front();
}

char32_t CharacterSet::DrawWide(Chooser& chooser, Tag tag) const {
  const Run run = wide_[chooser.OpenAlternative(tag, wide_.size(), /*site=*/0)];
  const SpanCloser closer(chooser);
  return static_cast<char32_t>(chooser.Unsigned({0, kTypeId<char32_t>}, run.first, run.last));
}

void CharacterSet::Invert(char32_t code, ChoiceList& out) const {
  const bool is_wide = code > kLastAscii;
  if (HasAscii() && !IsAscii()) out.Integer(is_wide ? 1 : 0);
  if (is_wide) {
    out.Integer(FindRun(code));
    out.Integer(code);
  } else {
    out.String(std::string(1, static_cast<char>(code)));
  }
}

}  // namespace confute::internal
