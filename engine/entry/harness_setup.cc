#include "engine/entry/harness_setup.h"

#include <cstdio>

#include "engine/features/grammar/grammar_harness.h"
#include "engine/flags/flags.h"
#include "engine/fuzz/libfuzzer_setup.h"
#include "engine/grammar/sentences.h"
#include "engine/support/error.h"
#include "engine/support/msan.h"

namespace confute::internal {
namespace {

// A word that we would refuse goes to the harness first, and is refused only if it is left there.
bool IsOurFlag(const char* word) {
  try {
    const char* const alone[] = {"", word};
    return word == std::string_view("--shrink") || word == std::string_view("--triage") ||
           ParseFlags(alone).engine_arguments.empty();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

HarnessSetup SetUpHarness(const Harness& harness, std::span<char*> arguments) {
  HarnessSetup setup = {.command_line = {arguments.front()}, .harness_flags = {}};
  // The harness may keep a pointer to these.
  static auto* const theirs = new std::vector<char*>;
  *theirs = {arguments.front()};
  bool is_past_last_flag = false;
  for (char* word : arguments.subspan(1)) {
    if (!is_past_last_flag && IsOurFlag(word)) {
      setup.command_line.push_back(word);
      continue;
    }
    theirs->push_back(word);
    if (harness.initialize != nullptr && (is_past_last_flag || word[0] == '-'))
      setup.harness_flags.emplace_back(word);
    is_past_last_flag |= word == kLastFlag;
  }
  static int argc = 0;
  static char** argv = nullptr;
  argc = static_cast<int>(theirs->size());
  theirs->push_back(nullptr);
  argv = theirs->data();
  if (harness.initialize != nullptr) {
    MarkInitialized(argv, theirs->size() * sizeof(char*));
    const MsanChecks checks(MsanChecks::kOn);
    harness.initialize(&argc, &argv);
  }
  std::fflush(nullptr);
  for (int i = 1; i < argc; ++i) setup.command_line.push_back(argv[i]);
  return setup;
}

void ApplyGrammar(Target& target, const Harness* harness) {
  const Flags& flags = target.flags;
  const std::vector<std::string> given = flags.GrammarFlags();
  const std::string path = harness == nullptr ? "" : flags.grammar.value_or(FirstEmbeddedGrammar());
  if (path.empty()) {
    if (given.empty()) return;
    throw Error(
        harness == nullptr
            ? "the flags for a grammar are for a raw harness; a property uses gen::GrammarFile"
            : "--grammar_start and --off_grammar need --grammar=FILE");
  }
  if (harness->mutate != nullptr || harness->cross_over != nullptr)
    throw Error("this harness has a mutator of its own, so it cannot take a grammar");
  const LoadedGrammar& grammar = LoadGrammar(
      {{ReadGrammarFile(path)}, false, flags.grammar_start, flags.off_grammar.value_or(0)});
  if (flags.mode != Mode::kPrintValues) PrintWarningsOf(grammar);
  const bool fuzzes =
      (flags.mode == Mode::kFuzz || flags.mode == Mode::kHunt) && StartsFuzzing(flags);
  static const GrammarHarness kConfined = {harness->test_one_input, grammar,
                                           SharedLanguageOf(grammar), fuzzes};
  target.property = WithGrammar(target.property, kConfined);
  target.harness_flags.insert(target.harness_flags.begin(), given.begin(), given.end());
}

}  // namespace confute::internal
