#include "engine/cli/named_files.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "absl/algorithm/container.h"
#include "engine/fuzz/libfuzzer_setup.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/utf8.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

bool LiesWithin(const std::string& path, const std::string& outer) {
  std::error_code ignored;
  const std::filesystem::path relative = std::filesystem::relative(path, outer, ignored);
  return !relative.empty() && *relative.begin() != "..";
}

bool IsAmongSamples(const Flags& flags) {
  return !flags.input_file.empty() && absl::c_any_of(flags.samples, [&](const std::string& path) {
    return LiesWithin(flags.input_file, path);
  });
}

// The files of --shrink's or --triage's own value that are not among the samples.
Listing NamedInputs(const Target& target) {
  const Flags& flags = target.flags;
  if (flags.input_file.empty() || IsAmongSamples(flags)) return {};
  if (access(flags.input_file.c_str(), R_OK) != 0)
    throw SystemError(Format("cannot read {}", flags.input_file));
  Listing listing = flags.mode == Mode::kShrink
                        ? Listing{{flags.input_file}, {}}
                        : ListFiles(flags.input_file, target.Options().out_folder);
  std::erase_if(listing.files, [&](const std::string& file) {
    return absl::c_any_of(flags.samples,
                          [&](const std::string& path) { return LiesWithin(file, path); });
  });
  return listing;
}

// A file that was given as an input is taken as a sample if it fails only that way.
void LoadSamplesToRun(Target& target) {
  const Flags& flags = target.flags;
  target.samples = ReadSamples(
      target.property, IsAmongSamples(flags) ? std::vector{flags.input_file} : flags.samples, {});
  if (target.property.document == nullptr) return;
  Samples possible = ReadPossibleSamples(target.property, NamedInputs(target).files);
  if (target.samples.inputs.empty() && possible.inputs.empty()) return;
  const DiagnosisOptions options = target.Options();
  const std::unique_ptr<Runner> runner = StartRunner(target.property, options.memory);
  const auto fails = [&](std::string_view input) {
    return runner->RunInput(input, options.Limits()).failed();
  };
  FindFailingArguments(target.samples, *runner, options.Limits(), options.seed);
  std::erase_if(possible.inputs, [&](const auto& sample) {
    return fails(ReadFile(sample.first)) || !fails(sample.second);
  });
  target.samples.inputs.merge(possible.inputs);
}

void LoadSamplesToFuzz(Target& target) {
  const Flags& flags = target.flags;
  if (!StartsFuzzing(flags) && !flags.samples.empty())
    throw Error(
        "--samples cannot be used with -merge or with files to run; try --check=1 --samples=PATH");
  if (flags.NamesFiles()) {
    for (const auto& [file, input] : ReadPossibleSamples(target.property, flags.Paths()).inputs) {
      if (!IsPlainText(ReadFile(file))) continue;
      WriteAll(STDERR_FILENO, ForTerminal(Format("confute: warning: {} is run as an input. If it "
                                                 "is a document, use --check=1 --samples={}\n",
                                                 file, ForShell(file))));
    }
    return;
  }
  std::vector<std::string> corpus;
  for (const std::string& folder : flags.Paths()) {
    // libFuzzer reports a missing folder itself.
    if ((StartsFuzzing(flags) || StartsMerging(flags)) &&
        (target.property.document != nullptr || !flags.samples.empty()) &&
        access(folder.c_str(), R_OK) == 0)
      absl::c_move(ListFiles(folder).files, std::back_inserter(corpus));
  }
  target.samples = ReadSamples(target.property, flags.samples, corpus);
}

}  // namespace

void LoadSamples(Target& target) {
  const Mode mode = target.flags.mode;
  if (mode == Mode::kShrink || mode == Mode::kTriage) LoadSamplesToRun(target);
  if (mode == Mode::kFuzz || mode == Mode::kHunt) LoadSamplesToFuzz(target);
}

Listing FilesToRun(const Target& target) {
  Listing listing = NamedInputs(target);
  std::erase_if(listing.files,
                [&](const std::string& file) { return target.samples.inputs.contains(file); });
  for (const auto& [file, input] : target.samples.inputs) listing.files.push_back(file);
  absl::c_copy(target.samples.refused, std::back_inserter(listing.unreadable));
  return listing;
}

}  // namespace confute::internal
