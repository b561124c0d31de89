#include "engine/cli/corpus_commands.h"

#include <unistd.h>

#include <algorithm>

#include "absl/functional/function_ref.h"
#include "engine/cli/commands.h"
#include "engine/corpus/exporter.h"
#include "engine/corpus/importer.h"
#include "engine/corpus/reducer.h"
#include "engine/fuzz/host.h"
#include "engine/process/interrupt.h"
#include "engine/report/progress.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/listing.h"
#include "engine/support/sha1.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

constexpr std::string_view kTextSuffix = ".txt";

// Returns whether any file was left out. A second link to a folder does not count.
bool PrintSkipped(std::span<const Unreadable> files) {
  bool is_any_lost = false;
  for (const Unreadable& file : files) {
    PrintToStandardOutput(
        ForTerminal(Format("Skipped {}: {}\n", ForShell(file.path), file.reason)));
    is_any_lost |= !file.reason.starts_with("the same folder as");
  }
  return is_any_lost;
}

// The loop that --export and --import share. Output files mirror the input tree, and an error in
// one file does not stop the others.
class FolderConverter {
 public:
  explicit FolderConverter(const Target& target)
      : root_(target.flags.input_file),
        options_(target.Options()),
        listing_(ListFiles(root_, options_.out_folder)),
        // The body runs only if it draws.
        run_{.time_limit = options_.time_limit,
             .describe = true,
             .skip_body = !target.property.draws_in_body},
        runner_(StartRunner(target.property, options_.memory)) {
    PrepareFolder(options_.out_folder);
    SurviveFailedWrites();
    CatchInterrupts();
  }

  Runner& runner() { return *runner_; }
  const RunOptions& run() const { return run_; }

  void PrintLine(std::string_view line) {
    progress_.Clear();
    PrintToStandardOutput(ForTerminal(Format("{}\n", line)));
  }

  std::string OutputPathOf(const std::string& file) const {
    const size_t start = root_ == "." ? 0 : file.find_first_not_of('/', root_.size());
    return JoinPath(options_.out_folder,
                    file == root_ ? BaseName(file) : std::string_view(file).substr(start));
  }

  void Save(const std::string& stem, std::string_view suffix, std::string_view content) {
    // After an interrupt the content may come from an unfinished run.
    if (IsInterrupted()) throw Error("interrupted");
    const std::string wanted = stem + std::string(suffix);
    if (const std::string path = WriteWithoutReplacing(stem, suffix, content); path != wanted)
      PrintLine(
          Format("{} exists and differs, so the new one is {}", ForShell(wanted), ForShell(path)));
    ++saved_;
  }

  // Returns the exit code.
  int ForEachFile(std::string_view done, absl::FunctionRef<void(const std::string&)> convert) {
    const int code = PrintSkipped(listing_.unreadable) ? kFailureExitCode : 0;
    const Clock::time_point quiet_until = Clock::now() + std::chrono::seconds(1);
    size_t started = 0;
    size_t refused = 0;
    for (const std::string& file : listing_.files) {
      if (IsInterrupted()) break;
      ++started;
      if (Clock::now() > quiet_until)
        progress_.Show(Format("file {} of {}", started, listing_.files.size()), false);
      try {
        if (file != root_ && BaseName(file).starts_with('.')) {
          PrintLine(Format("Skipped {}: it is hidden", ForShell(file)));
        } else {
          convert(file);
        }
      } catch (const Error& error) {
        if (IsInterrupted()) break;
        ++refused;
        progress_.Clear();
        const std::string_view why = error.what();
        const std::string place = why.find(file) == why.npos ? file + ": " : "";
        WriteAll(STDERR_FILENO, ForTerminal(Format("confute: {}{}\n", place, why)));
      }
    }
    PrintLine(Format("{} {} to {}{}", done, Count(saved_, "file"),
                     ForShell(options_.out_folder == "." ? "./" : options_.out_folder),
                     refused == 0 ? "" : Format(", and refused {}", refused)));
    if (!IsInterrupted()) return refused == 0 ? code : kUsageExitCode;
    WriteAll(STDERR_FILENO, "confute: interrupted; the same command does the rest\n");
    return kInterruptExitCode;
  }

 private:
  std::string root_;
  DiagnosisOptions options_;
  Listing listing_;
  RunOptions run_;
  std::unique_ptr<Runner> runner_;
  Progress progress_;
  size_t saved_ = 0;
};

std::string DescribeFigures(const CorpusFigures& figures) {
  return Format("{}, {}, {}", Count(figures.inputs, "input"), Count(figures.bytes, "byte"),
                Count(figures.features, "feature"));
}

// The command that runs the property under libFuzzer, with the flags that affect features.
std::vector<std::string> CountingCommand(const Target& target) {
  if (!HasLibFuzzer()) return {};
  std::vector<std::string> command = target.LimitFlags();
  command.insert(command.begin(),
                 {target.flags.program, Format("--property={}", target.property.name)});
  for (const char* name : {"use_value_profile", "use_counters", "max_len"}) {
    if (const auto value = target.flags.EngineFlag(name))
      command.push_back(Format("-{}={}", name, *value));
  }
  return command;
}

}  // namespace

int ExportCommand(const Target& target) {
  FolderConverter converter(target);
  return converter.ForEachFile("Exported", [&](const std::string& file) {
    const std::string input = ReadFile(file);
    if (file.ends_with(kTextSuffix) && input.starts_with("confute "))
      return converter.PrintLine(Format("Skipped {}: it is exported text", ForShell(file)));
    converter.Save(converter.OutputPathOf(file), kTextSuffix,
                   ExportInput(converter.runner(), input, converter.run()));
    for (const auto& [same, sample] : ReadPossibleSamples(target.property, {file}).inputs) {
      converter.Save(converter.OutputPathOf(file) + ".as-sample", kTextSuffix,
                     ExportInput(converter.runner(), sample, converter.run()));
    }
  });
}

int ImportCommand(const Target& target) {
  FolderConverter converter(target);
  size_t lost = 0;
  bool is_any_newly_rejected = false;
  const int code = converter.ForEachFile("Imported", [&](const std::string& file) {
    Entry root = ParseTextCase(ReadFile(file, kMaxTextCaseBytes), file);
    const bool was_rejected = root.comment.starts_with(kRejectedHeading);
    const Imported imported =
        ImportText(converter.runner(), std::move(root), Results::kInComments, converter.run());
    std::string place = converter.OutputPathOf(file);
    if (place.ends_with(kTextSuffix) && BaseName(place) != kTextSuffix)
      place.resize(place.size() - kTextSuffix.size());
    converter.Save(place, "", imported.input);
    for (const Loss& loss : imported.fit.losses)
      converter.PrintLine(
          Format("{}:{}: not kept: {}: {}", file, loss.line, loss.path, loss.reason));
    if (imported.reject_reason != nullptr)
      converter.PrintLine(
          Format("{}: this case is rejected, because {}", file, imported.reject_reason));
    lost += imported.fit.losses.size();
    is_any_newly_rejected |= imported.reject_reason != nullptr && !was_rejected;
  });
  if (lost > 0) converter.PrintLine(Format("{} could not be kept.", Count(lost, "value")));
  return code == 0 && (lost > 0 || is_any_newly_rejected) ? kFailureExitCode : code;
}

int ReduceCommand(const Target& target) {
  DiagnosisOptions options = target.Options();
  const Listing corpus = ListFiles(target.flags.input_file, options.out_folder);
  PrepareFolder(options.out_folder);
  if (!FilesAt(options.out_folder).empty()) {
    throw Error(Format("--reduce needs a new or empty folder for --out, and {} holds files",
                       options.out_folder));
  }
  Progress progress;
  options.on_status = progress.Callback();
  SurviveFailedWrites();
  CatchInterrupts();
  const Reduction reduction =
      ReduceCorpus(target.property, corpus, ReadSamples(target.property, {}, corpus.files).inputs,
                   options, CountingCommand(target));
  progress.Clear();
  for (const std::string& input : reduction.inputs)
    WriteWithoutReplacing(JoinPath(options.out_folder, Sha1Hex(input)), "", input);
  const bool has_skipped = PrintSkipped(reduction.skipped);
  PrintToStandardOutput(ForTerminal(Format(
      "Before: {}\nAfter:  {}, in {}\n{}", DescribeFigures(reduction.before),
      DescribeFigures(reduction.after), ForShell(options.out_folder),
      reduction.is_finished ? "" : "Shrinking was stopped early; --shrink_time allows more.\n")));
  return has_skipped ? kFailureExitCode : 0;
}

}  // namespace confute::internal
