#include "engine/entry/harness_setup.h"

#include <cstdio>

#include "engine/flags/flags.h"
#include "engine/support/error.h"

namespace confute::internal {
namespace {

// A word that we would refuse goes to the harness first, and is refused only if it is left there.
bool IsOurFlag(const char* word) {
  try {
    const char* const alone[] = {"", word};
    return ParseFlags(alone).engine_arguments.empty();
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
  if (harness.initialize != nullptr) harness.initialize(&argc, &argv);
  std::fflush(nullptr);
  for (int i = 1; i < argc; ++i) setup.command_line.push_back(argv[i]);
  return setup;
}

}  // namespace confute::internal
