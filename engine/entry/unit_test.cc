#include <confute/internal/unit_test.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <map>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "engine/flags/check_plan.h"
#include "engine/flags/test_flags.h"
#include "engine/fuzz/fuzzer_signals.h"
#include "engine/report/check_report.h"
#include "engine/report/text_report.h"
#include "engine/run/children.h"
#include "engine/run/fatal_hooks.h"
#include "engine/run/fixtures.h"
#include "engine/run/registry.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/worker/fork_server.h"

namespace confute::internal {
namespace {

TestOutcome ToTestOutcome(const Property& property, const CheckResult& result, bool is_registered) {
  std::string report;
  for (const Bug& bug : result.bugs)
    report += FormatBug(property, bug, /*command=*/"", is_registered) + "\n";
  return {.has_passed = result.bugs.empty(),
          .is_proved = result.end == CheckEnd::kProof,
          .passed_cases = result.passed,
          .report = report + FormatCheckSummary(property.name, result)};
}

// The running test, if the framework reports it, and how often it has tested each property.
struct RunningTest {
  std::string name;
  std::map<decltype(Property::run), size_t> calls;
};

RunningTest& ThisTest() {
  static auto* const test = new RunningTest;
  return *test;
}

// Sets up the fixtures and runs the check. A worker that has restarted the program, to get its
// threads, skips every check but the one that it was started for.
template <class MakePlan>
TestOutcome RunAsTest(Property property, const MakePlan& make_plan) {
  const std::string point =
      Format("{}\n{} {}", ThisTest().name, reinterpret_cast<uintptr_t>(property.run),
             ++ThisTest().calls[property.run]);
  if (AwaitedRestartPoint().value_or(point) != point) return {.has_passed = true, .report = ""};
  try {
    const CheckPlan plan = make_plan();
    WatchChildren();
    property = SetUpForWorkers(property, point.c_str());
    if (!plan.is_registered && property.restart_point != nullptr)
      property.unverified_reason =
          "the program has threads, so each worker made the captured values anew";
    return ToTestOutcome(property, RunCheck(property, plan), plan.is_registered);
  } catch (const Error& error) {
    return {.report = ForTerminal(Format("confute: {}\n", error.what()))};
  }
}

void AddIfPresent(const std::string& folder, CheckPlan& plan) {
  if (access(folder.c_str(), F_OK) == 0) plan.paths.push_back(folder);
}

}  // namespace

TestOutcome TestProperty(const Property& property, bool owns_out_flag) {
  const absl::Cleanup tear_down = [] { TearDownFixtures(); };
  return RunAsTest(property, [&] {
    const std::string name = program_invocation_short_name;
    const TestProgram program =
        ThisTestProgram != nullptr
            ? ThisTestProgram()
            : TestProgram{{JoinPath("corpus", name)}, JoinPath("failures", name)};
    std::vector<std::string> arguments = ProgramArguments();
    if (!owns_out_flag)
      std::erase_if(arguments, [](const std::string& word) { return word.starts_with("--out"); });
    Flags flags = ParseTestFlags(arguments);
    flags.property = property.name;
    flags.out = JoinPath(flags.out.value_or(program.out_folder), property.name);
    // Choosing by name refuses two properties of one name, whose files would be mixed up.
    CheckPlan plan = PlanCheck(ChooseTarget(std::move(flags)));
    AddIfPresent(plan.options.out_folder, plan);
    for (const std::string& folder : program.corpus_folders) {
      AddIfPresent(folder, plan);
      AddIfPresent(JoinPath(folder, property.name), plan);
    }
    return plan;
  });
}

TestOutcome TestFunction(const Property& property, const std::vector<std::string>& flags) {
  if (RunningCase() != nullptr) ReportMisuse("confute::ForAll cannot run inside a property");
  return RunAsTest(property, [&] {
    const Target target = {ParseTestFlags(flags), property};
    CheckPlan plan = PlanCheck(target);
    plan.is_registered = false;
    plan.options.out_folder = target.flags.out.value_or("");
    return plan;
  });
}

bool OnFrameworkTestStart(const char* suite, const char* name) {
  ThisTest() = {Format("{}.{}", suite, name), {}};
  const std::optional<std::string_view> awaited = AwaitedRestartPoint();
  return !awaited || awaited->starts_with(ThisTest().name + "\n");
}

void OnFrameworkFailure(const char* message, const char* file, int line) {
  // A failure is ignored once its case has been rejected or cut short.
  if (RunningCase() == nullptr || RunningCase()->status() != DrawStatus::kValid) return;
  const std::string text(absl::StripAsciiWhitespace(message));
  RawFailure failure;
  failure.Reset(FailureKind::kCheck, "expectation", "expectation\n");
  failure.message += text;
  failure.file = file == nullptr ? "" : file;
  failure.line = line;
  ReportFatal(failure);
  RestoreCrashHandlers();
  std::abort();
}

void OnFrameworkSkip() {
  if (RunningCase() != nullptr) RejectCase("the test was skipped");
}

}  // namespace confute::internal
