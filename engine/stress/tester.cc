#include "engine/stress/tester.h"

#include <unistd.h>

#include <list>
#include <random>

#include "absl/strings/ascii.h"
#include "engine/codec/encoder.h"
#include "engine/contest/excerpt.h"
#include "engine/process/descendants.h"
#include "engine/report/escape.h"
#include "engine/report/json_report.h"
#include "engine/report/text_report.h"
#include "engine/run/interrupt.h"
#include "engine/stress/counterexample.h"
#include "engine/stress/search.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr int kCounterexampleExitCode = 1;
constexpr int kInterruptExitCode = 130;

// A search opens with the simplest cases, which would make a dull set of files.
constexpr uint64_t kFirstIndexToGenerate = 100;

constexpr std::string_view kCaseSuffix = ".case";

// The input is shown too, so a glimpse of a long value will do.
std::string FormatValuesBriefly(const Bug& bug) {
  std::vector<NotedValue> values = NoteValues(bug.shrunk, bug.explanation);
  for (NotedValue& value : values) {
    value.text = ShortenLine(value.text);
    for (NotedValue& part : value.parts) part.text = ShortenLine(part.text);
  }
  return FormatCall("Input", values);
}

std::string DescribeRecipes(const Bug& bug) {
  std::string text;
  for (const TraceLine& line : bug.trace) text += line.text + "\n";
  return text;
}

std::string CaveatsOf(const Bug& bug) {
  if (!bug.is_reproducible) {
    return "The shrunk test passed when it was run again, so this is the original. The solution "
           "may depend on chance, or on memory that it never set.\n";
  }
  if (bug.is_minimal) return FormatCaveats(bug);
  return "Shrinking was stopped early, so a smaller test may fail too; see --shrink-time.\n";
}

class Tester {
 public:
  Tester(const InputFormat& format, const StressOptions& options)
      : options_(options), folder_(options.test_dir) {
    if (!options.json.empty()) PrepareFolder(FolderOf(options.json));
    trial_.seed = options.seed.value_or(std::random_device()());
    programs_ = BuildPrograms(options, folder_, progress_);
    // One job writes files in the seed's order.
    const unsigned jobs = options.only_generates || !options.replay.empty() ? 1 : options.jobs;
    for (unsigned job = 0; job < jobs; ++job) courts_.emplace_back(format, options, programs_);
    CatchInterrupts();
  }

  int Run() {
    const std::optional<Hearing> failure = options_.replay.empty() ? TryNewTests() : Replay();
    if (!failure) return ReportPass();
    if (failure->ruling() == Ruling::kSetUpError) {
      const std::string path = folder_.Write("input-set-up-error.txt", failure->input);
      throw Error(Format("set-up error: {}\n{}", failure->judgement.details,
                         Excerpt(Format("Input ({})", path), failure->input)));
    }
    if (IsReplayOfText()) {
      ReportAsItIs(*failure);
    } else {
      ShrinkAndReport(*failure);
    }
    return kCounterexampleExitCode;
  }

 private:
  bool IsReplayOfText() const {
    return !options_.replay.empty() && !options_.replay.ends_with(kCaseSuffix);
  }

  std::optional<Hearing> TryNewTests() {
    SearchPlan plan = {.seed = trial_.seed, .max_tests = options_.num_tests.value_or(UINT64_MAX)};
    if (options_.only_generates) {
      plan.first_index = kFirstIndexToGenerate;
      plan.max_tests = options_.num_tests.value_or(1);
      plan.on_pass = [this, count = uint64_t{0}](const Hearing& hearing) mutable {
        const std::string name = Format("input-{}.txt", ++count);
        if (const std::string path = folder_.Write(name, hearing.input); BaseName(path) != name)
          notes_ += Format("{} is not ours to replace, so that test is in {}\n", name, path);
      };
    }
    SearchResult result = SearchForFailure(courts_, plan, progress_);
    trial_.passed = result.passed;
    trial_.rejected = result.rejected;
    if (result.close_calls > 0) {
      notes_ += Format("{} went over the time limit once, but not when run again.\n",
                       Count(result.close_calls, "test"));
    }
    return std::move(result.failure);
  }

  std::optional<Hearing> Replay() {
    const std::string content = ReadFile(options_.replay, SIZE_MAX);
    Court& court = courts_.front();
    Hearing hearing = IsReplayOfText() ? court.TryText(content) : court.TrySaved(content);
    if (hearing.outcome.verdict == Verdict::kRejected)
      throw Error(Format("the generator rejects {}; was it saved by another?", options_.replay));
    trial_.replayed = 1;
    if (hearing.outcome.failed()) return hearing;
    trial_.passed = hearing.outcome.verdict == Verdict::kPassed ? 1 : 0;
    return std::nullopt;
  }

  int ReportPass() {
    trial_.end = IsInterrupted() ? TrialEnd::kInterrupt : TrialEnd::kCaseLimit;
    const std::string tests = Count(trial_.passed, "test");
    std::string text = options_.only_generates ? Format("Wrote {} to {}", tests, options_.test_dir)
                                               : tests + " passed";
    if (IsInterrupted()) text += " before the interrupt";
    if (options_.replay.empty()) text += Format(" (--seed {})", trial_.seed);
    if (!options_.only_generates && programs_.correct.empty() && programs_.checker.empty())
      notes_ += "With no reference or checker, only crashes and limits were looked for.\n";
    Publish(text + ".\n", Ruling::kAccepted);
    const bool is_endless =
        !options_.num_tests && !options_.only_generates && options_.replay.empty();
    return IsInterrupted() && !is_endless ? kInterruptExitCode : 0;
  }

  void ReportAsItIs(const Hearing& hearing) {
    trial_.bugs.emplace_back().failure = hearing.outcome.failure;
    trial_.bugs.back().is_minimal = false;
    Publish(SaveAndShow(hearing, options_.replay), hearing.ruling());
  }

  void ShrinkAndReport(const Hearing& original) {
    // An earlier failure's picture would mislead.
    folder_.Remove("input.dot");
    // First, in case shrinking is never finished.
    const std::string original_input = Save("original_input", "input-original.txt", original.input);
    const std::string original_case =
        folder_.Write("input-original.case", Encode(original.outcome.recorded));
    auto [hearing, bug, attachments] =
        Minimize(courts_.front(), original, options_, trial_.seed, progress_);
    bug.inputs = {original_case};
    bug.file = folder_.Write("input.case", bug.input);

    std::string text = SaveAndShow(hearing, folder_.Write("input.txt", hearing.input));
    text += "\n" + FormatValuesBriefly(bug) + DescribeRecipes(bug) + CaveatsOf(bug);
    for (const auto& [extension, content] : attachments) {
      bug.attachments.push_back(folder_.Write("input." + extension, content));
      text += Format("See also {}\n", ForShell(bug.attachments.back()));
    }
    if (options_.replay.empty())
      text += Format("\nFound after {} (--seed {}).", Count(trial_.passed, "passing test"),
                     trial_.seed);
    text += Format("\nShrunk from {} ({}) in {}.\nTo run it again, add: --replay {}\n",
                   Count(original.input.size(), "byte"), original_input,
                   Count(bug.calls.last_gain, "test"), ForShell(bug.file));
    trial_.bugs.push_back(std::move(bug));
    Publish(text, hearing.ruling());
  }

  std::string SaveAndShow(const Hearing& hearing, const std::string& input_path) {
    json_fields_.emplace_back("input", input_path);
    std::string text = Format("{}: {}\n\n", NameOf(hearing.ruling()), hearing.judgement.details);
    text[0] = absl::ascii_toupper(static_cast<unsigned char>(text[0]));
    const auto show = [&](std::string_view title, std::string_view path, std::string_view content) {
      text += Excerpt(Format("{} ({})", title, path), content);
    };
    show("Input", input_path, hearing.input);
    show("Your output", Save("user_output", "output-user.txt", hearing.user_output),
         hearing.user_output);
    if (programs_.correct.empty() || hearing.input.size() > options_.max_compared_bytes) {
      folder_.Remove("output-correct.txt");
    } else {
      show("Correct output", Save("correct_output", "output-correct.txt", hearing.correct_output),
           hearing.correct_output);
    }
    return text;
  }

  std::string Save(std::string_view field, std::string_view name, std::string_view content) {
    return json_fields_.emplace_back(field, folder_.Write(name, content)).second;
  }

  void Publish(const std::string& text, Ruling ruling) {
    progress_.Clear();
    WriteAll(STDOUT_FILENO, ForTerminal(text + notes_));
    if (options_.json.empty()) return;
    json_fields_.emplace_back("verdict", NameOf(ruling));
    WriteFileAtomically(options_.json,
                        FormatJson(courts_.front().runner().property(), trial_, json_fields_));
  }

  const StressOptions& options_;
  // A keeper ends its programs by itself, but this one's exit should not come first.
  Reaper reaper_;
  Progress progress_;
  TestFolder folder_;
  Programs programs_;
  std::list<Court> courts_;
  Trial trial_;
  std::string notes_;
  std::vector<JsonField> json_fields_;
};

}  // namespace

int RunStressTest(const InputFormat& format, const StressOptions& options) {
  return Tester(format, options).Run();
}

}  // namespace confute::internal
