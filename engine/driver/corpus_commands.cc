#include "engine/driver/corpus_commands.h"

#include <unistd.h>

#include <algorithm>

#include "absl/functional/function_ref.h"
#include "engine/corpus/exporter.h"
#include "engine/corpus/importer.h"
#include "engine/corpus/reducer.h"
#include "engine/driver/commands.h"
#include "engine/report/escape.h"
#include "engine/report/progress.h"
#include "engine/run/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/listing.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

constexpr std::string_view kTextSuffix = ".txt";

void PrintSkipped(std::span<const Unreadable> files) {
  for (const Unreadable& file : files)
    PrintToStandardOutput(
        ForTerminal(Format("Skipped {}: {}\n", ForShell(file.path), file.reason)));
}

// Does what --export and --import share: files keep their places in the tree, and one that is
// refused does not hold up the others.
class Conversion {
 public:
  explicit Conversion(const Target& target)
      : root_(target.flags.input_file),
        options_(target.Options()),
        listing_(ListFiles(root_, options_.out_folder)),
        // The body runs only if it draws.
        run_{.time_limit = options_.time_limit,
             .describe = true,
             .skip_body = !target.property.draws_in_body},
        runner_(target.property, options_.memory) {
    PrepareFolder(options_.out_folder);
    SurviveFailedWrites();
    CatchInterrupts();
  }

  ForkedRunner& runner() { return runner_; }
  const RunOptions& run() const { return run_; }

  void Say(std::string_view line) {
    progress_.Clear();
    PrintToStandardOutput(ForTerminal(Format("{}\n", line)));
  }

  std::string PlaceOf(const std::string& file) const {
    const size_t start = root_ == "." ? 0 : file.find_first_not_of('/', root_.size());
    return JoinPath(options_.out_folder,
                    file == root_ ? BaseName(file) : std::string_view(file).substr(start));
  }

  void Save(const std::string& stem, std::string_view suffix, std::string_view content) {
    // Its runs may have been cut off.
    if (IsInterrupted()) throw Error("interrupted");
    const std::string wanted = stem + std::string(suffix);
    if (const std::string path = WriteWithoutReplacing(stem, suffix, content); path != wanted)
      Say(Format("{} exists and differs, so the new one is {}", ForShell(wanted), ForShell(path)));
    ++saved_;
  }

  // Returns the exit code.
  int ForEachFile(std::string_view done, absl::FunctionRef<void(const std::string&)> convert) {
    PrintSkipped(listing_.unreadable);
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
          Say(Format("Skipped {}: it is hidden", ForShell(file)));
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
    Say(Format("{} {} to {}{}", done, Count(saved_, "file"),
               ForShell(options_.out_folder == "." ? "./" : options_.out_folder),
               refused == 0 ? "" : Format(", and refused {}", refused)));
    if (!IsInterrupted()) return refused == 0 ? 0 : kUsageExitCode;
    WriteAll(STDERR_FILENO, "confute: interrupted; the same command does the rest\n");
    return kInterruptExitCode;
  }

 private:
  std::string root_;
  InvestigationOptions options_;
  Listing listing_;
  RunOptions run_;
  ForkedRunner runner_;
  Progress progress_;
  size_t saved_ = 0;
};

std::string DescribeFigures(const CorpusFigures& figures) {
  return Format("{}, {}, {}", Count(figures.inputs, "input"), Count(figures.bytes, "byte"),
                Count(figures.edges, "edge"));
}

}  // namespace

int ExportCommand(const Target& target) {
  Conversion conversion(target);
  return conversion.ForEachFile("Exported", [&](const std::string& file) {
    const std::string input = ReadFile(file);
    if (file.ends_with(kTextSuffix) && input.starts_with("confute "))
      return conversion.Say(Format("Skipped {}: it is exported text", ForShell(file)));
    conversion.Save(conversion.PlaceOf(file), kTextSuffix,
                    ExportInput(conversion.runner(), input, conversion.run()));
  });
}

int ImportCommand(const Target& target) {
  Conversion conversion(target);
  size_t lost = 0;
  const int code = conversion.ForEachFile("Imported", [&](const std::string& file) {
    const Entry root = ParseTextCase(ReadFile(file, kMaxTextCaseBytes), file);
    const Imported imported = ImportText(conversion.runner(), root, conversion.run());
    std::string place = conversion.PlaceOf(file);
    if (place.ends_with(kTextSuffix) && BaseName(place) != kTextSuffix)
      place.resize(place.size() - kTextSuffix.size());
    conversion.Save(place, "", imported.input);
    for (const Loss& loss : imported.losses)
      conversion.Say(Format("{}:{}: not kept: {}: {}", file, loss.line, loss.path, loss.reason));
    if (imported.reject_reason != nullptr)
      conversion.Say(Format("{}: this case is rejected, because {}", file, imported.reject_reason));
    lost += imported.losses.size();
  });
  if (lost > 0) conversion.Say(Format("{} could not be kept.", Count(lost, "value")));
  return code;
}

int ReduceCommand(const Target& target) {
  InvestigationOptions options = target.Options();
  const Listing corpus = ListFiles(target.flags.input_file, options.out_folder);
  PrepareFolder(options.out_folder);
  if (!FilesAt(options.out_folder).empty()) {
    throw Error(Format("--reduce needs a new or empty folder for --out, and {} holds files",
                       options.out_folder));
  }
  Progress progress;
  options.on_status = [&](std::string_view status, bool is_new_stage) {
    progress.Show(status, is_new_stage);
  };
  SurviveFailedWrites();
  CatchInterrupts();
  const Reduction reduction = ReduceCorpus(target.property, corpus, options);
  progress.Clear();
  for (const std::string& input : reduction.inputs)
    WriteWithoutReplacing(JoinPath(options.out_folder, Sha1Hex(input)), "", input);
  PrintSkipped(reduction.skipped);
  PrintToStandardOutput(ForTerminal(Format(
      "Before: {}\nAfter:  {}, in {}\n{}", DescribeFigures(reduction.before),
      DescribeFigures(reduction.after), ForShell(options.out_folder),
      reduction.is_finished ? "" : "Shrinking was stopped early; --shrink_time allows more.\n")));
  return 0;
}

}  // namespace confute::internal
