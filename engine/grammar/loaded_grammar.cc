#include "engine/grammar/loaded_grammar.h"

#include <confute/internal/embedded_grammars.h>

#include <bit>
#include <map>
#include <memory>
#include <mutex>

#include "absl/strings/ascii.h"
#include "engine/grammar/language.h"
#include "engine/grammar/scanner.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

struct GrammarRegistry {
  std::mutex mutex;  // The jobs of a triage are threads.
  std::map<std::string, std::string_view, std::less<>> embedded;
  std::string first_embedded;
  std::map<uint32_t, LoadedGrammar> grammars;
  std::map<uint32_t, Language> languages;
};

GrammarRegistry& TheGrammarRegistry() {
  static auto* const registry = new GrammarRegistry;
  return *registry;
}

// The notation follows from the file's extension, or else from the sign after its first name.
GrammarSyntax ReadAnyNotation(const GrammarSource& source, const GrammarFinder& find) {
  const SourceFile& file = source.files.front();
  const std::string name = absl::AsciiStrToLower(file.name);
  if (name.ends_with(".abnf")) return ReadAbnf(file);
  if (name.ends_with(".ebnf")) return ReadEbnf(file);
  if (!name.ends_with(".g4")) {
    Scanner in(file);
    in.SkipSpace("//", "/*");
    if (in.Peek() == '[') return ReadEbnf(file);
    in.TakeName("-.");
    in.SkipSpace("//", "/*");
    if (in.rest().starts_with("::=")) return ReadEbnf(file);
    if (in.PeekIsOneOf("=;")) return ReadAbnf(file);
  }
  return ReadAntlr(file, source.names_lexer ? &source.files[1] : nullptr, find);
}

// No grammar file holds a zero byte, so that can separate the fields.
std::string ToDefinition(const GrammarSource& source) {
  std::string text =
      Format("{}{}{}{}{}", source.names_lexer ? 1 : 0,
             std::bit_cast<uint64_t>(source.off_grammar_share), '\0', source.start, '\0');
  for (const SourceFile& file : source.files)
    text += Format("{}{}{}{}", BaseName(file.name), '\0', file.text, '\0');
  return text;
}

GrammarSource FromDefinition(std::string_view text) {
  const auto take_field = [&] {
    std::string field(text.substr(0, text.find('\0')));
    text.remove_prefix(field.size() + 1);
    return field;
  };
  const std::string numbers = take_field();
  GrammarSource source = {{},
                          numbers.front() == '1',
                          take_field(),
                          std::bit_cast<double>(uint64_t{std::stoull(numbers.substr(1))})};
  while (!text.empty()) source.files.push_back({take_field(), take_field()});
  return source;
}

const LoadedGrammar& Register(GrammarSource source, const GrammarSyntax& syntax) {
  std::string definition = ToDefinition(source);
  const auto id = static_cast<uint32_t>(HashBytes(definition)) | 1;
  if (const LoadedGrammar* const known = FindGrammar(id)) return *known;
  Grammar grammar = CompileGrammar(syntax, source.start);
  Lookahead lookahead(grammar);
  GrammarRegistry& registry = TheGrammarRegistry();
  const std::lock_guard lock(registry.mutex);
  return registry.grammars
      .try_emplace(id, LoadedGrammar{std::move(source), std::move(grammar), std::move(lookahead),
                                     std::move(definition), id})
      .first->second;
}

}  // namespace

void EmbedGrammarFile(std::string_view name, std::string_view text) {
  GrammarRegistry& registry = TheGrammarRegistry();
  if (registry.embedded.empty()) registry.first_embedded = name;
  registry.embedded.emplace(name, text);
}

std::string FirstEmbeddedGrammar() { return TheGrammarRegistry().first_embedded; }

// A path may have more or fewer folders before it than the name that was embedded.
SourceFile ReadGrammarFile(const std::string& path) {
  const auto& embedded = TheGrammarRegistry().embedded;
  if (const auto same = embedded.find(path); same != embedded.end())
    return {path, std::string(same->second)};
  for (const auto& [name, text] : embedded) {
    if (!IsRegularFile(path) && (name.ends_with("/" + path) || path.ends_with("/" + name)))
      return {name, std::string(text)};
  }
  return {path, ReadFile(path, kMaxGrammarBytes)};
}

const LoadedGrammar& LoadGrammar(GrammarSource source) {
  const SourceFile& first = source.files.front();
  if (first.text.size() > kMaxGrammarBytes)
    throw Error(Format("{} is over the limit of {} MiB", first.name, kMaxGrammarBytes >> 20));
  if (!(source.off_grammar_share >= 0 && source.off_grammar_share <= 1))
    throw Error(Format("off_grammar must be from 0 to 1, not {}", source.off_grammar_share));
  std::vector<SourceFile> referenced;
  const GrammarSyntax syntax =
      ReadAnyNotation(source, [&](const std::string& name) -> std::optional<SourceFile> {
        const std::string path =
            first.name.substr(0, first.name.size() - BaseName(first.name).size()) + name;
        if (!TheGrammarRegistry().embedded.contains(path) && !IsRegularFile(path))
          return std::nullopt;
        return referenced.emplace_back(ReadGrammarFile(path));
      });
  source.files.insert(source.files.end(), referenced.begin(), referenced.end());
  return Register(std::move(source), syntax);
}

const LoadedGrammar& LoadDefinition(std::string_view definition) {
  const GrammarSource source = FromDefinition(definition);
  return Register(
      source, ReadAnyNotation(source, [&](const std::string& name) -> std::optional<SourceFile> {
        for (const SourceFile& file : source.files) {
          if (file.name == name) return file;
        }
        return std::nullopt;
      }));
}

const LoadedGrammar* FindGrammar(uint32_t id) {
  GrammarRegistry& registry = TheGrammarRegistry();
  const std::lock_guard lock(registry.mutex);
  const auto known = registry.grammars.find(id);
  return known == registry.grammars.end() ? nullptr : &known->second;
}

Language& SharedLanguageOf(const LoadedGrammar& grammar) {
  GrammarRegistry& registry = TheGrammarRegistry();
  const std::lock_guard lock(registry.mutex);
  return registry.languages.try_emplace(grammar.id, grammar).first->second;
}

}  // namespace confute::internal
