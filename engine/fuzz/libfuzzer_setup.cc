#include "engine/fuzz/libfuzzer_setup.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/codec/codec.h"
#include "engine/fuzz/host.h"
#include "engine/invert/seeds.h"
#include "engine/support/error.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/listing.h"
#include "engine/support/sha1.h"

namespace confute::internal {
namespace {

constexpr size_t kDefaultMaxLen = 4096;
// libFuzzer runs the empty input, and a line end if it has no corpus.
constexpr size_t kRunsBeforeMutating = 2;

bool Merges(const Flags& flags) {
  return flags.EngineNumber("merge") > 0 || flags.EngineNumber("set_cover_merge") > 0;
}

// libFuzzer passes its arguments to its children through a shell, unquoted. So when only they write
// files, a folder that needs quotes is passed as --out, which libFuzzer itself ignores.
std::string ArtifactFlag(const Flags& flags) {
  const std::string quoted = ForShell(*flags.out);
  for (const char* name : {"fork", "jobs", "merge", "set_cover_merge"}) {
    if (quoted != *flags.out && flags.EngineNumber(name) > 0) return "--out=" + quoted;
  }
  return "-artifact_prefix=" + JoinPath(*flags.out, "");
}

// libFuzzer says that it wrote a crash file even if it could not.
void WarnIfCrashesWouldBeLost(const Flags& flags) {
  const std::string folder =
      FolderOf(flags.EngineFlag("exact_artifact_path")
                   .value_or(flags.EngineFlag("artifact_prefix").value_or("")));
  const int code = access(folder.c_str(), W_OK) == 0 ? 0 : errno;
  if (code == 0 || code == ENOENT) return;  // libFuzzer reports a missing folder itself.
  const Error reason =
      SystemError(Format("no crash file can be saved in the folder {}", folder), code);
  WriteAll(STDERR_FILENO, ForTerminal(Format("confute: warning: {}\n", reason.what())));
}

// Returns false if there is no corpus folder, or it is read-only.
bool SaveToCorpus(const Flags& flags, const std::vector<std::string>& inputs) {
  const std::vector<std::string> folders = flags.Paths();
  if (folders.empty() || access(folders.front().c_str(), W_OK) != 0) return false;
  for (const std::string& input : inputs) {
    const std::string path = JoinPath(folders.front(), Sha1Hex(input));
    if (access(path.c_str(), F_OK) != 0) WriteFileAtomically(path, input);
  }
  return true;
}

}  // namespace

bool StartsFuzzing(const Flags& flags) {
  return !flags.NamesFiles() && !Merges(flags) && !flags.EngineFlag("merge_inner") &&
         !flags.EngineFlag("help");
}

bool StartsMerging(const Flags& flags) { return Merges(flags) && !flags.EngineFlag("merge_inner"); }

void AddSamplesToMerge(const Target& target) {
  for (const auto& [file, input] : target.samples.inputs) SaveToCorpus(target.flags, {input});
}

std::vector<std::string> AddSeedsToCorpus(const Target& target) {
  std::vector<std::string> seeds = SeedInputs(target.property);
  for (const auto& [file, input] : target.samples.inputs) seeds.push_back(input);
  if (SaveToCorpus(target.flags, seeds) || !HasLibFuzzer()) return {};
  // An empty mutant would be taken for a failed mutation, and libFuzzer runs that input anyway.
  std::erase(seeds, "");
  return seeds;
}

void LiftLengthLimit(Target& target) {
  Flags& flags = target.flags;
  if (!HasLibFuzzer() || CodecOf(target.property).exposes_bytes() || flags.EngineFlag("max_len"))
    return;
  // Not for -minimize_crash, which sets its own length and fails if one is given.
  if (StartsFuzzing(flags) || Merges(flags))
    flags.engine_arguments.insert(flags.engine_arguments.begin(),
                                  Format("-max_len={}", kMaxInputBytes));
}

bool MakeRoomForSamples(Target& target, size_t first_inputs) {
  Flags& flags = target.flags;
  size_t longest = 0;
  const int64_t max_len = flags.EngineNumber("max_len").value_or(0);
  for (const auto& [file, input] : target.samples.inputs) {
    longest = std::max(longest, input.size());
    if (max_len <= 0 || std::cmp_less_equal(input.size(), max_len)) continue;
    WriteAll(
        STDERR_FILENO,
        ForTerminal(Format("confute: warning: the sample {} is cut, since it needs -max_len={}\n",
                           file, input.size())));
  }
  if (longest == 0 || first_inputs == 0) return false;
  const auto set = [&](std::string flag) {
    flags.engine_arguments.insert(absl::c_find(flags.engine_arguments, kLastFlag), std::move(flag));
  };
  if (max_len <= 0 && longest > kDefaultMaxLen) set(Format("-max_len={}", longest));
  size_t needed = kRunsBeforeMutating + first_inputs;
  for (const std::string& folder : flags.Paths()) needed += ListFiles(folder).files.size();
  const int64_t runs = flags.EngineNumber("runs").value_or(-1);
  if (runs < 0 || std::cmp_greater_equal(runs, needed)) return false;
  set(Format("-runs={}", needed));
  return true;
}

void ChooseSchedule(Flags& flags) {
  if (HasLibFuzzer() && StartsFuzzing(flags) && !flags.EngineFlag("entropic"))
    flags.engine_arguments.insert(flags.engine_arguments.begin(), "-entropic=0");
}

void ChooseCrashFolder(Flags& flags) {
  if (flags.out) {
    PrepareFolder(*flags.out);
    flags.engine_arguments.insert(flags.engine_arguments.begin(), ArtifactFlag(flags));
  } else if (HasLibFuzzer() && flags.mode == Mode::kFuzz && StartsFuzzing(flags)) {
    WarnIfCrashesWouldBeLost(flags);
  }
}

void PinCorpusFolders(Flags& flags) {
  // With -fork or -jobs, each child does this for itself.
  if (!HasLibFuzzer() || flags.EngineNumber("fork") > 0 || flags.EngineNumber("jobs") > 0) return;
  const std::vector<std::string> folders = flags.Paths();
  for (std::string& argument : flags.engine_arguments) {
    if (absl::c_linear_search(folders, argument)) argument = AbsolutePath(argument);
  }
}

}  // namespace confute::internal
