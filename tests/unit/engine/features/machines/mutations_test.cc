// Each mutation of a state machine's program, applied alone.

#include <confute/internal/lists.h>
#include <confute/internal/program_layout.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "engine/features/machines/machines.h"
#include "tests/support/mutation_fixture.h"

namespace confute::internal::mutation_test {
namespace {

using namespace std::string_view_literals;

// Draws steps as program_layout.h describes them. The commands are 'a' and 'b', which takes an
// argument. A '*' follows a call with a switch. Only a thread has no label.
std::string DrawSteps(Chooser& chooser, uint32_t label, size_t max_steps) {
  std::string text;
  for (ListCursor steps(chooser, {label, kStepsType}, {0, max_steps}); steps.Next();) {
    const size_t command = chooser.OpenAlternative({0, kCommandType}, 2, /*site=*/0);
    if (command == 1) chooser.Unsigned({}, 0, 9);
    chooser.Close();
    text += "ab"[command];
    if (label != 0) continue;
    for (ListCursor switches(chooser, {3, kSwitchesType}, {0, 1}); switches.Next(); text += '*')
      chooser.Unsigned({4, kPointType}, 0, 9);
  }
  return text + " ";
}

// A prefix, one thread, a suffix, and a digit that no mutation may change.
std::string Program(Source& source) {
  Chooser& chooser = ChooserOf(source);
  std::string text = DrawSteps(chooser, /*label=*/1, /*max_steps=*/1);
  text += DrawSteps(chooser, /*label=*/0, /*max_steps=*/2);
  text += DrawSteps(chooser, /*label=*/2, /*max_steps=*/1);
  return text + std::to_string(chooser.Unsigned({}, 0, 9));
}

// "a a*b b 7". With the other program, it gives an example of every command in every list.
constexpr std::string_view kProgram =
    "\1\0\0"
    "\1\0\1\5\0\1\1\5\0\0"
    "\1\1\5\0"
    "\7"sv;
// "b a a 0".
constexpr std::string_view kOtherProgram =
    "\1\1\5\0"
    "\1\0\0\0"
    "\1\0\0"
    "\0"sv;

Texts MutateProgram(bool (*apply)(Mutant&)) {
  Fixture fixture(Program, kProgram);
  fixture.AddExample(kProgram);
  fixture.AddExample(kOtherProgram);
  return fixture.Mutate(apply);
}

MUTATION_TEST(RedrawSteps) {
  EXPECT_EQ(MutateProgram(RedrawSteps),
            Expand({"? ?* ? 7", "? ?*? ? 7", "? ??* ? 7", "? ?*?* ? 7"}, "ab"));
}

MUTATION_TEST(RedrawThreads) {
  const auto threads = [](Source& source) {
    std::string text;
    for (ListCursor list(ChooserOf(source), {5, 0}, {2, 3}); list.Next();)
      text += DrawSteps(ChooserOf(source), /*label=*/0, /*max_steps=*/1);
    return text + std::to_string(ChooserOf(source).Unsigned({}, 0, 9));
  };
  // "a* b 7".
  constexpr std::string_view kThreads = "\1\1\0\1\5\0\0\1\1\1\5\0\0\0\7"sv;
  Fixture fixture(threads, kThreads);
  fixture.AddExample(kThreads);
  recent_schedule_steps = 9;
  EXPECT_EQ(fixture.Mutate(RedrawThreads), Expand({"? ? 7", "? ? ? 7"}, "ab"));
  recent_schedule_steps = 0;
}

MUTATION_TEST(RedrawPrefixAndSuffix) {
  EXPECT_EQ(MutateProgram(RedrawPrefixAndSuffix), Expand({"? a*b ? 7"}, "ab"));
}

MUTATION_TEST(RedrawSchedule) {
  EXPECT_EQ(MutateProgram(RedrawSchedule), (Texts{"a a*b b 7", "a ab* b 7", "a a*b* b 7"}));
  // It needs an example of a switch.
  EXPECT_EQ(Fixture(Program, kOtherProgram).Mutate(RedrawSchedule), Texts{});
}

}  // namespace
}  // namespace confute::internal::mutation_test
