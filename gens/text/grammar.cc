#include <confute/gen/grammar.h>
#include <confute/gen/strings.h>

#include <map>

#include "absl/functional/function_ref.h"
#include "engine/grammar/sentences.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute {
namespace internal {
namespace {

// A body may ask for the same generator in every case, so each is made only once.
GrammarGenerator CachedGrammarGenerator(std::string_view path_or_text,
                                        const gen::GrammarOptions& options,
                                        absl::FunctionRef<SourceFile()> read) {
  static auto* const generators = new std::map<uint64_t, GrammarGenerator>;
  const uint64_t key =
      HashBytes(path_or_text,
                HashBytes(Format("{} {} {}", options.start, options.lexer, options.off_grammar)));
  if (const auto known = generators->find(key); known != generators->end()) return known->second;
  std::string problem;
  try {
    GrammarSource source = {
        {read()}, !options.lexer.empty(), std::string(options.start), options.off_grammar};
    if (source.names_lexer) source.files.push_back(ReadGrammarFile(std::string(options.lexer)));
    const LoadedGrammar& grammar = LoadGrammar(std::move(source));
    PrintWarningsOf(grammar);
    return generators->try_emplace(key, grammar, SharedLanguageOf(grammar)).first->second;
  } catch (const Error& error) {
    problem = error.what();
  }
  ReportMisuse(problem);
}

}  // namespace

std::string GrammarGenerator::DrawNode(Source& source, Tag tag) const {
  return DrawSentence(ChooserOf(source), tag, *grammar_, *language_, SentenceLayout::kString);
}

bool GrammarGenerator::Invert(const std::string& text, ChoiceList& out) const {
  const ParseTree tree = language_->Parse(text);
  if (tree.FindLiteral() != nullptr) {
    out.Warn(WarningAbout(tree, grammar_->grammar));
  } else {
    language_->NoteSentence(text);
  }
  return InvertString(ToHeldText(tree), {}, out);
}

}  // namespace internal

internal::GrammarGenerator gen::GrammarFile(const std::string& path,
                                            const GrammarOptions& options) {
  return internal::CachedGrammarGenerator(path, options,
                                          [&] { return internal::ReadGrammarFile(path); });
}

internal::GrammarGenerator gen::Grammar(std::string_view text, const GrammarOptions& options) {
  return internal::CachedGrammarGenerator(text, options, [&] {
    return internal::SourceFile{"gen::Grammar", std::string(text)};
  });
}

}  // namespace confute
