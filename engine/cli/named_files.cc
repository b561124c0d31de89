#include "engine/cli/named_files.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "absl/algorithm/container.h"
#include "engine/fuzz/libfuzzer_setup.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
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

}  // namespace

void LoadSamples(Target& target) {
  const Flags& flags = target.flags;
  if (flags.mode == Mode::kShrink || flags.mode == Mode::kTriage) {
    if (flags.samples.empty()) return;
    target.samples = ReadSamples(
        target.property, IsAmongSamples(flags) ? std::vector{flags.input_file} : flags.samples, {});
    const DiagnosisOptions options = target.Options();
    FindFailingArguments(target.samples, *StartRunner(target.property, options.memory),
                         options.Limits(), options.seed);
  } else if (flags.mode == Mode::kFuzz || flags.mode == Mode::kHunt) {
    if (!StartsFuzzing(flags) && !flags.samples.empty())
      throw Error(
          "--samples cannot be used with -merge or with files to run; try --check=1 "
          "--samples=PATH");
    std::vector<std::string> corpus;
    for (const std::string& folder : flags.Paths()) {
      // libFuzzer reports a missing folder itself.
      if (StartsFuzzing(flags) && target.property.document != nullptr &&
          access(folder.c_str(), R_OK) == 0)
        absl::c_move(ListFiles(folder).files, std::back_inserter(corpus));
    }
    target.samples = ReadSamples(target.property, flags.samples, corpus);
  }
}

Listing FilesToRun(const Target& target) {
  const Flags& flags = target.flags;
  Listing listing;
  if (!flags.input_file.empty() && !IsAmongSamples(flags)) {
    if (access(flags.input_file.c_str(), R_OK) != 0)
      throw SystemError(Format("cannot read {}", flags.input_file));
    listing = flags.mode == Mode::kShrink
                  ? Listing{{flags.input_file}, {}}
                  : ListFiles(flags.input_file, target.Options().out_folder);
    std::erase_if(listing.files, [&](const std::string& file) {
      return absl::c_any_of(flags.samples,
                            [&](const std::string& path) { return LiesWithin(file, path); });
    });
  }
  for (const auto& [file, input] : target.samples.inputs) listing.files.push_back(file);
  absl::c_copy(target.samples.refused, std::back_inserter(listing.unreadable));
  return listing;
}

}  // namespace confute::internal
