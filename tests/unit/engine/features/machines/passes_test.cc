// Each pass for parallel programs, run alone.
//
// A program is `[prefix] [threads] [suffix]`. A call in a thread is `command [switches]`, and a
// switch is `point next`.

#include <confute/internal/program_layout.h>

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/features/machines/machines.h"
#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

struct SketchedCall {
  int command;
  Numbers switch_points = {};
};

// The choices of a parallel program, drawn as program_layout.h says, with no machine to run them.
class ProgramSketch {
 public:
  explicit ProgramSketch(Source& s) : chooser_(ChooserOf(s)) {
    DrawList({kPrefix, kStepsType}, [&] { DrawCommand(); });
    DrawList({kThreads, 0}, [&] {
      std::vector<SketchedCall>& calls = threads.emplace_back();
      DrawList({0, kStepsType}, [&] { calls.push_back(DrawCall()); });
    });
    DrawList({kSuffix, kStepsType}, [&] { DrawCommand(); });
  }

  Numbers all_commands;
  std::vector<std::vector<SketchedCall>> threads;

 private:
  enum Name : uint32_t { kPrefix = 1, kThreads, kSuffix, kSwitches, kPoint, kNext };

  void DrawList(Tag tag, absl::FunctionRef<void()> draw_element) {
    chooser_.OpenList(tag, {});
    for (size_t count = 0; chooser_.NextElement(count, {}); ++count) draw_element();
    chooser_.Close();
  }

  int DrawCommand() {
    const size_t command = chooser_.OpenAlternative({0, kCommandType}, 4, /*site=*/0);
    chooser_.Close();
    return all_commands.emplace_back(command);
  }

  SketchedCall DrawCall() {
    SketchedCall call = {DrawCommand()};
    DrawList({kSwitches, kSwitchesType}, [&] {
      call.switch_points.emplace_back(chooser_.Unsigned({kPoint, kPointType}, 0, 99));
      chooser_.Unsigned({kNext, 0}, 0, 0);
    });
    return call;
  }

  Chooser& chooser_;
};

// Only the calls of command 2 have to race.
TEST_PASS(MoveCallsOutOfThreads, ToThePrefixAndTheSuffix, "[] [[1 [], 2 [3 0]], [2 [], 3 []]] []",
          "[1] [[2 [3 0]], [2 []]] [3]") {
  const ProgramSketch program(s);
  int racing_calls = 0;
  for (const std::vector<SketchedCall>& calls : program.threads) {
    for (const SketchedCall& call : calls) racing_calls += call.command == 2 ? 1 : 0;
  }
  CONFUTE_CHECK(racing_calls < 2 || Sum(program.all_commands) != 8);
}

// Where the last call of the first thread must be switched depends on how many calls come before.
TEST_PASS(Reschedule, MovesASwitchToDeleteACall, "[] [[1 [], 2 [4 0]], [3 []]] []",
          "[] [[2 [3 0]], [3 []]] []") {
  const ProgramSketch program(s);
  const std::vector<SketchedCall>& calls = program.threads.front();
  if (calls.empty() || calls.back().command != 2 || !Contains(program.all_commands, 3)) return;
  CONFUTE_CHECK(!Contains(calls.back().switch_points, 2 + static_cast<int>(calls.size())));
}

void ExpectPassResult(PassFunction pass, void (*body)(Source&), std::string_view start,
                      std::string_view schedule, std::string_view result) {
  InProcessRunner runner(PropertyOf(body));
  Case script = RunNotation(runner, start).recorded;
  script.schedule = schedule;
  ExpectPassResult(pass, runner, runner.RunCase(script, {}), start, result);
}

TEST_PASS_WITH(Source& s, MoveSwitchesIntoProgram, ToItsCall, "[] [[1 [], 2 []], [3 []]] []",
               "0.9>1/0/1/4/1", "[] [[1 [], 2 [4 0]], [3 []]] []") {
  const ProgramSketch program(s);
  ChooserOf(s).DrawSchedule();
  CONFUTE_CHECK(ChooserOf(s).schedule().empty() && program.threads[0][1].switch_points.empty());
}

}  // namespace
}  // namespace confute::internal::pass_test
