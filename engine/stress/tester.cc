#include "engine/stress/tester.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/codec/encoder.h"
#include "engine/process/descendants.h"
#include "engine/process/interrupt.h"
#include "engine/report/json_report.h"
#include "engine/report/text_report.h"
#include "engine/stress/brief_values.h"
#include "engine/stress/compare/excerpt.h"
#include "engine/stress/counterexample.h"
#include "engine/stress/search.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/utf8.h"

namespace confute::internal {
namespace {

constexpr int kCounterexampleExitCode = 1;
constexpr int kInterruptExitCode = 130;

// A search starts with the simplest cases, which would be of little use as files. StyleOfCase makes
// the two cases before this one large, and the first file should be small enough to read.
constexpr uint64_t kFirstIndexToGenerate = 102;

constexpr std::string_view kCaseSuffix = ".case";

std::string GeneratedName(uint64_t number) { return Format("input-{}.txt", number); }

std::string TextBeside(std::string_view saved_case) {
  return Format("{}.txt", saved_case.substr(0, saved_case.size() - kCaseSuffix.size()));
}

std::string DescribeRecipes(const Bug& bug) {
  std::string text;
  for (const TraceLine& line : bug.trace) text += line.text + "\n";
  return text;
}

std::string CaveatsOf(const Bug& bug, JudgeVerdict verdict) {
  if (!bug.is_reproducible && verdict == JudgeVerdict::kTimeLimit) {
    return "The shrunk test kept to the limit when it was run again, so this is the original, "
           "which went over it twice. The machine may be busy.\n";
  }
  if (!bug.is_reproducible) {
    return "The shrunk test passed when it was run again, so this is the original. The solution "
           "may depend on chance, or on memory that it never set.\n";
  }
  if (bug.is_finished) return FormatCaveats(bug);
  return "Shrinking was stopped early, so a smaller test may fail too; see --shrink-time.\n";
}

// Returns whole lines on what the tests did not show, or nothing.
std::string WarnOfSearch(const SearchResult& result) {
  std::string text;
  if (result.slow_once > 0) {
    text += Format("{} went over the time limit once, but not when run again.\n",
                   Count(result.slow_once, "test"));
  }
  if (result.has_unconfirmed_slow_test)
    text += "A test went over the time limit once, and the interrupt came before its second run.\n";
  if (result.uncompared > 0) {
    text += Format(
        "{} over --max-compared skipped the reference, so only crashes and limits were looked for "
        "there.\n",
        Count(result.uncompared, "passing test"));
  }
  return text;
}

// Two programs that both misread an input often print the same, so the test would pass.
std::string WarnOfTypedInput(std::string_view path, std::string_view input) {
  const auto warn = [&](std::string_view what) {
    return Format("Warning: {} {}. The programs got it as it is, and may have misread it.\n", path,
                  what);
  };
  if (input.empty()) return warn("is empty");
  const auto odd = std::find_if(input.begin(), input.end(), [](char c) {
    return !absl::ascii_isprint(static_cast<unsigned char>(c)) && c != '\n' && c != '\t' &&
           c != '\r';
  });
  if (odd == input.end()) return "";
  return warn(Format("has the byte 0x{:02X}, which is not ASCII text, on line {}",
                     static_cast<unsigned>(static_cast<unsigned char>(*odd)),
                     1 + std::count(input.begin(), odd, '\n')));
}

class Tester {
 public:
  Tester(const InputFormat& format, const StressOptions& options, CheckResult& result)
      : options_(options), result_(result), folder_(options.test_dir) {
    programs_ = BuildPrograms(options, folder_, progress_);
    // A single job is used to write the files in the order of the seed.
    const unsigned jobs = options.only_generates || !options.replay.empty() ? 1 : options.jobs;
    for (unsigned job = 0; job < jobs; ++job) runners_.emplace_back(format, options, programs_);
    CatchInterrupts();
  }

  int Run() {
    const SearchResult result = options_.replay.empty() ? TryNewTests() : Replay();
    result_.passed = result.passed;
    result_.rejected = result.rejected;
    notes_ += WarnOfSearch(result);
    const std::optional<TestResult>& failure = result.failure;
    if (!failure) return ReportPass();
    if (failure->verdict == JudgeVerdict::kSetUpError) {
      const std::string path = folder_.Write("input-set-up-error.txt", failure->input);
      throw Error(Format("set-up error: {}\n{}{}", failure->details(),
                         Excerpt(Format("Input ({})", path), failure->input), notes_));
    }
    if (IsReplayOfText()) {
      ReportText(*failure);
    } else {
      ShrinkAndReport(*failure);
    }
    return kCounterexampleExitCode;
  }

 private:
  bool IsReplayOfText() const {
    return !options_.replay.empty() && !options_.replay.ends_with(kCaseSuffix);
  }

  SearchResult TryNewTests() {
    SearchPlan plan = {.seed = result_.seed, .max_tests = options_.num_tests.value_or(UINT64_MAX)};
    if (options_.only_generates) {
      plan.first_index = kFirstIndexToGenerate;
      plan.max_tests = options_.num_tests.value_or(1);
      plan.on_pass = [this, count = uint64_t{0}](const TestResult& test) mutable {
        const std::string name = GeneratedName(++count);
        if (const std::string path = folder_.Write(name, test.input); BaseName(path) != name)
          notes_ += Format("{} is not ours to replace, so that test is in {}\n", name, path);
      };
    }
    SearchResult result = SearchForFailure(runners_, plan, progress_);
    if (options_.only_generates) NoteOlderTests(result.passed + 1);
    if (!result.failure && result.unanswered > 0 &&
        result.unanswered + result.uncompared == result.passed) {
      throw Error(
          "set-up error: the reference printed nothing on any test, so nothing was compared. "
          "Programs must use standard input and output, not files (freopen)");
    }
    return result;
  }

  void NoteOlderTests(uint64_t first) {
    const auto exists = [&](uint64_t number) {
      return access(JoinPath(options_.test_dir, GeneratedName(number)).c_str(), F_OK) == 0;
    };
    if (!exists(first)) return;
    uint64_t last = first;
    while (exists(last + 1)) ++last;
    notes_ += Format("Left from before, and not of this run: {}{}\n", GeneratedName(first),
                     last == first ? "" : " to " + GeneratedName(last));
  }

  // Two programs that both misread what an editor has added often print the same, and would pass.
  void NormalizeTypedInput(std::string& input) {
    if (input.find('\0') != std::string::npos)
      throw Error(Format("{} holds NUL bytes, as UTF-16 does; save it as UTF-8", options_.replay));
    if (input.starts_with(kByteOrderMark)) {
      input.erase(0, kByteOrderMark.size());
      notes_ += "The programs got the input without its byte-order mark.\n";
    }
    if (absl::StrReplaceAll({{"\r\n", "\n"}, {"\r", "\n"}}, &input) > 0)
      notes_ += "The programs got the input without its carriage returns.\n";
  }

  SearchResult Replay() {
    std::string content = ReadFile(options_.replay, SIZE_MAX);
    if (IsReplayOfText() && !folder_.FindContent(content)) NormalizeTypedInput(content);
    const auto run = [&, &runner = runners_.front()] {
      return IsReplayOfText() ? runner.TryText(content) : runner.TrySaved(content);
    };
    TestResult test = run();
    const bool was_slow = test.verdict == JudgeVerdict::kTimeLimit;
    if (was_slow) test = run();
    if (test.outcome.verdict == Verdict::kRejected)
      throw Error(Format("the generator rejects {}; was it saved by another?", options_.replay));
    result_.replayed = 1;

    SearchResult result;
    if (test.outcome.verdict == Verdict::kSkipped) {
      result.has_unconfirmed_slow_test = was_slow;
      return result;
    }
    if (IsReplayOfText()) {
      notes_ += WarnOfTypedInput(options_.replay, content);
    } else {
      CheckGeneratorUnchanged(content, test);
    }
    if (test.outcome.failed()) {
      result.failure = std::move(test);
    } else {
      result.CountPass(test, was_slow);
    }
    return result;
  }

  // Any bytes decode to some test, so a changed generator must be detected by comparing.
  void CheckGeneratorUnchanged(const std::string& saved_case, const TestResult& test) {
    const std::optional<std::string> name = folder_.FindContent(saved_case);
    replays_own_case_ = name && name->ends_with(kCaseSuffix);
    const auto text =
        name && replays_own_case_ ? folder_.FindName(TextBeside(*name)) : std::nullopt;
    if (Encode(test.outcome.recorded) == saved_case &&
        (!text || ReadFile(*text, SIZE_MAX) == test.input))
      return;
    const std::string mismatch =
        Format("{} was not saved by this version of the generator, so it gave another test.\n",
               options_.replay);
    if (!test.outcome.failed()) {
      throw Error(Format("{}To run the saved test itself, use: --replay {}", mismatch,
                         ForShell(text.value_or(TextBeside(options_.replay)))));
    }
    notes_ += mismatch;
  }

  int ReportPass() {
    result_.end = IsInterrupted() ? CheckEnd::kInterrupt : CheckEnd::kCaseLimit;
    const std::string tests = Count(result_.passed, "test");
    std::string text = options_.only_generates ? Format("Wrote {} to {}", tests, options_.test_dir)
                                               : tests + " passed";
    if (IsInterrupted()) text += " before the interrupt";
    if (options_.replay.empty()) text += Format(" (--seed {})", result_.seed);
    if (!options_.only_generates && programs_.correct.empty() && programs_.checker.empty())
      notes_ += "With no reference or checker, only crashes and limits were looked for.\n";
    Publish(text + ".\n", JudgeVerdict::kAccepted);
    const bool is_endless =
        !options_.num_tests && !options_.only_generates && options_.replay.empty();
    return IsInterrupted() && !is_endless ? kInterruptExitCode : 0;
  }

  // One of the folder's own files has a case beside it, which shrinks within the format. And with
  // no program to refuse an input, any smaller one may be malformed.
  bool MayShrinkText(const TestResult& test) {
    const bool is_checked =
        !programs_.validator.empty() || test.reference == ReferenceUse::kAnswered;
    return is_checked && test.input.size() <= kMaxInputBytes && !folder_.FindContent(test.input);
  }

  void ReportText(const TestResult& original) {
    if (MayShrinkText(original)) {
      auto [test, bug] = ShrinkTest(runners_.front(), original, options_, result_.seed, progress_);
      if (test.input != original.input) return ReportShrunkText(original, test, std::move(bug));
    }
    result_.bugs.emplace_back().failure = original.outcome.failure;
    result_.bugs.back().is_finished = false;
    Publish(SaveAndShow(original, options_.replay), original.verdict);
  }

  void ReportShrunkText(const TestResult& original, const TestResult& test, Bug bug) {
    json_fields_.emplace_back("original_input", options_.replay);
    bug.inputs = {options_.replay};
    bug.file = folder_.Write("input-shrunk.txt", test.input);
    std::string text = SaveAndShow(test, bug.file) + "\n" + CaveatsOf(bug, test.verdict);
    if (programs_.validator.empty())
      text += "With no --validator, check that this input still keeps to the problem's limits.\n";
    text += Format("Shrunk from {} ({}) in {}.\nTo run it again, add: --replay {}\n",
                   Count(original.input.size(), "byte"), options_.replay,
                   Count(bug.calls.last_gain, "test"), ForShell(bug.file));
    result_.bugs.push_back(std::move(bug));
    Publish(text, test.verdict);
  }

  void ShrinkAndReport(const TestResult& original) {
    // The graph of an earlier failure would be taken for this one.
    folder_.Remove("input.dot");
    // This is saved first, in case shrinking is never finished.
    const auto [original_input, original_case] = SaveOriginal(original);
    auto [test, bug] = ShrinkTest(runners_.front(), original, options_, result_.seed, progress_);
    bug.inputs = {original_case};
    bug.file = folder_.Write("input.case", bug.input);

    std::string text = SaveAndShow(test, folder_.Write("input.txt", test.input));
    text += "\n" + FormatValuesBriefly(bug) + DescribeRecipes(bug) + CaveatsOf(bug, test.verdict);
    for (const auto& [extension, content] : bug.attachments) {
      bug.attachment_files.push_back(folder_.Write("input." + extension, content));
      text += Format("See also {}\n", ForShell(bug.attachment_files.back()));
    }
    if (options_.replay.empty())
      text += Format("\nFound after {} (--seed {}).", Count(result_.passed, "passing test"),
                     result_.seed);
    if (bug.calls.last_gain > 0) {
      text += Format("\nShrunk from {} ({}) in {}.", Count(original.input.size(), "byte"),
                     original_input, Count(bug.calls.last_gain, "test"));
    }
    text += Format("\nTo run it again, add: --replay {}\n", ForShell(bug.file));
    result_.bugs.push_back(std::move(bug));
    Publish(text, test.verdict);
  }

  // Returns the paths of its input and its case.
  std::pair<std::string, std::string> SaveOriginal(const TestResult& original) {
    if (!replays_own_case_) {
      return {Save("original_input", "input-original.txt", original.input),
              folder_.Write("input-original.case", Encode(original.outcome.recorded))};
    }
    // The folder already has the original of a case that was saved in it.
    if (const auto first = folder_.FindName("input-original.txt"))
      json_fields_.emplace_back("original_input", *first);
    return {options_.replay, options_.replay};
  }

  std::string SaveAndShow(const TestResult& test, const std::string& input_path) {
    json_fields_.emplace_back("input", input_path);
    std::string text = Format("{}: {}\n\n", NameOf(test.verdict), test.details());
    text[0] = absl::ascii_toupper(static_cast<unsigned char>(text[0]));
    const auto show = [&](std::string_view title, std::string_view path, std::string_view content) {
      text += Excerpt(Format("{} ({})", title, path), content);
    };
    show("Input", input_path, test.input);
    show("Your output", Save("user_output", "output-user.txt", test.user_output), test.user_output);
    if (test.reference == ReferenceUse::kNone || test.reference == ReferenceUse::kSkipped) {
      folder_.Remove("output-correct.txt");
    } else {
      show("Correct output", Save("correct_output", "output-correct.txt", test.correct_output),
           test.correct_output);
    }
    return text;
  }

  std::string Save(std::string_view field, std::string_view name, std::string_view content) {
    return json_fields_.emplace_back(field, folder_.Write(name, content)).second;
  }

  void Publish(const std::string& text, JudgeVerdict verdict) {
    progress_.Clear();
    WriteAll(STDOUT_FILENO, ForTerminal(text + notes_));
    if (options_.json.empty()) return;
    json_fields_.emplace_back("verdict", NameOf(verdict));
    WriteFileAtomically(options_.json,
                        FormatJson(runners_.front().runner().property(), result_, json_fields_));
  }

  const StressOptions& options_;
  CheckResult& result_;
  // Launchers kill their programs, but this process must wait for that before it exits.
  Reaper reaper_;
  Progress progress_;
  TestFolder folder_;
  Programs programs_;
  std::deque<StressRunner> runners_;
  bool replays_own_case_ = false;
  std::string notes_;
  std::vector<JsonField> json_fields_;
};

bool IsReport(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string start(64, '\0');
  return read(file.get(), start.data(), start.size()) > 0 &&
         start.starts_with("{\n  \"format\": ") &&
         start.find(",\n  \"property\": \"") != std::string::npos;
}

// A path such as /dev/stdout is appended to, even if it leads to a file.
bool IsLinkToStream(const std::string& path) {
  struct stat status {};
  return (path.starts_with("/dev/") || path.starts_with("/proc/")) &&
         lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

// Makes the folder for --json, and empties an earlier report. Throws Error if the path holds any
// other file.
void PrepareReportFile(const std::string& path) {
  if (IsLinkToStream(path)) return;
  PrepareFolder(FolderOf(path));
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return;
  if (S_ISDIR(status.st_mode)) throw Error(Format("--json needs a file, and {} is a folder", path));
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return;
  if (!IsReport(path))
    throw Error(Format("--json would replace {}, which is not a report; name another file", path));
  // Otherwise a run that is killed would leave the earlier report in place.
  WriteFileAtomically(path, "");
}

}  // namespace

int RunStressTest(const InputFormat& format, const StressOptions& options) {
  CheckResult result;
  result.seed = options.seed.value_or(std::random_device()());
  if (options.json.empty()) return Tester(format, options, result).Run();
  PrepareReportFile(options.json);
  try {
    return Tester(format, options, result).Run();
  } catch (const Error& error) {
    const bool is_compilation = dynamic_cast<const CompilationError*>(&error) != nullptr;
    const JsonField fields[] = {
        {"verdict",
         std::string(is_compilation ? "compilation error" : NameOf(JudgeVerdict::kSetUpError))},
        {"error", error.what()}};
    WriteFileAtomically(options.json,
                        FormatJson(Property{"Input", "", 0, nullptr}, result, fields));
    throw;
  }
}

}  // namespace confute::internal
