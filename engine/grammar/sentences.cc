#include "engine/grammar/sentences.h"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {

std::string DrawSentence(Chooser& chooser, Tag tag, const LoadedGrammar& grammar,
                         Language& language, SentenceLayout layout) {
  PublishDefinition(grammar.id, grammar.definition);
  const Chooser::Mark mark = chooser.GetMark();
  const bool is_raw = layout == SentenceLayout::kRawFile;
  std::string held(chooser.String(
      tag, {.size = {}, .is_text = true, .is_rest = is_raw, .language = grammar.id}));
  const Chooser::Origin origin = chooser.LastOrigin();
  if (is_raw && origin == Chooser::Origin::kInput) {
    // The mutator goes by its own parse trees, so a fuzzer need not parse every input.
    if (IsMarked(held) || (!chooser.is_for_mutator() && !language.IsSentence(held)))
      chooser.AmendString(mark, Marked(held));
    return held;
  }
  if (!IsMarked(held) && !language.IsSentence(held)) {
    if (origin == Chooser::Origin::kEdit && !held.empty()) {
      chooser.Reject("its text is not in the grammar");
      held.clear();
    }
    chooser.AmendString(mark, held = language.Fold(held));
  }
  return IsMarked(held) ? std::string(Unmarked(held)) : held;
}

std::string WarningAbout(const ParseTree& sample, const Grammar& grammar) {
  const TreePart* const literal = sample.FindLiteral();
  if (literal == nullptr) return "";
  const std::string& text = sample.text;
  const size_t at =
      std::min<size_t>(text.find_first_not_of(" \t\r\n", literal->begin), literal->end);
  if (sample.is_past_limit) {
    return Format("it passes the parser's limit, so after {} some is kept as literal text",
                  Count(at, "byte"));
  }
  return Format("line {} does not parse as part of {}, and is kept as literal text",
                1 + std::count(text.data(), text.data() + at, '\n'), grammar[grammar.start].name);
}

const LoadedGrammar* FindOrLoadGrammar(uint32_t id, const Definitions& definitions) {
  if (const LoadedGrammar* const known = FindGrammar(id)) return known;
  const std::optional<std::string_view> definition = definitions.Find(id);
  return definition ? &LoadDefinition(*definition) : nullptr;
}

void PrintWarningsOf(const LoadedGrammar& grammar) {
  static auto* const printed = new std::set<std::string>;
  for (const std::string& warning : grammar.grammar.warnings) {
    if (printed->insert(warning).second)
      WriteAll(STDERR_FILENO, ForTerminal(Format("confute: warning: {}\n", warning)));
  }
}

}  // namespace confute::internal
