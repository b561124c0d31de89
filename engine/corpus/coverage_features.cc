#include "engine/corpus/coverage_features.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "absl/algorithm/container.h"
#include "absl/cleanup/cleanup.h"
#include "engine/process/interrupt.h"
#include "engine/process/spawn.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/listing.h"

namespace confute::internal {
namespace {

// libFuzzer's classes of hit counts, each given by its lowest count.
constexpr uint8_t kCountClasses[] = {1, 2, 3, 4, 8, 16, 32, 128};
constexpr uint32_t kFeaturesPerCounter = std::size(kCountClasses);

// `count` must not be zero.
uint32_t FeatureOf(uint32_t counter, uint8_t count) {
  uint32_t count_class = kFeaturesPerCounter - 1;
  while (count < kCountClasses[count_class]) --count_class;
  return kFeaturesPerCounter * counter + count_class;
}

std::string MakeScratchFolder() {
  const char* parent = std::getenv("TMPDIR");
  std::string folder = AbsolutePath(
      JoinPath(parent != nullptr && *parent != '\0' ? parent : "/tmp", "confute-XXXXXX"));
  if (mkdtemp(folder.data()) == nullptr)
    throw SystemError(Format("cannot make the folder {}", folder));
  return folder;
}

// libFuzzer appends "STARTED 3 17" before it runs file 3, and "FT 3 8 25" with its features
// afterwards. Returns how many files it has started.
size_t ReadControlFile(const std::string& path, std::vector<CoverageFeatures>& features) {
  size_t started = 0;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string mark;
    size_t index = 0;
    if (!(words >> mark >> index) || index >= features.size()) continue;
    if (mark == "STARTED") started = index + 1;
    if (mark != "FT") continue;
    features[index].clear();
    for (uint32_t feature = 0; words >> feature;) features[index].push_back(feature);
  }
  return started;
}

}  // namespace

CoverageFeatures FeaturesOf(const Outcome& outcome) {
  CoverageFeatures features = ReachedEdges(outcome.counters);
  for (uint32_t& counter : features) counter = FeatureOf(counter, outcome.counters[counter]);
  return features;
}

bool KeepsEdges::Holds(const Outcome& outcome) const {
  const auto is_reached = [&](uint32_t feature) {
    const uint32_t counter = feature / kFeaturesPerCounter;
    const uint8_t count = outcome.counters[counter];
    return count != 0 && FeatureOf(counter, count) == feature;
  };
  return outcome.verdict == Verdict::kPassed && absl::c_all_of(features_, is_reached);
}

std::vector<CoverageFeatures> MeasureWithLibFuzzer(const std::vector<std::string>& command,
                                                   std::span<const std::string_view> inputs) {
  const std::string folder = MakeScratchFolder();
  const absl::Cleanup remove = [&] {
    for (const std::string& file : FilesAt(folder)) unlink(file.c_str());
    rmdir(folder.c_str());
  };
  // An empty input goes first, since libFuzzer starts with one and does not count what it reaches.
  std::vector<CoverageFeatures> features(inputs.size() + 1);
  std::string list = Format("{}\n0\n", features.size());
  for (size_t i = 0; i < features.size(); ++i) {
    const std::string path = JoinPath(folder, Format("{}", i));
    if (!(std::ofstream(path, std::ios::binary) << (i == 0 ? "" : inputs[i - 1]) << std::flush))
      throw SystemError(Format("cannot write {}", path));
    list += path + "\n";
  }
  const std::string control = JoinPath(folder, "control");
  WriteFileAtomically(control, list);

  // This is the step of -set_cover_merge that lists all features of each file. After a crash, it
  // goes on with the next file.
  std::vector<std::string> arguments = command;
  arguments.insert(arguments.begin() + 1, {"-merge_inner=2", "-merge_control_file=" + control,
                                           "-artifact_prefix=" + JoinPath(folder, "")});
  const bool was_interrupted = IsInterrupted();
  for (size_t started = 0; started < features.size();) {
    const pid_t self = Spawn("/proc/self/exe", arguments);
    if (self == 0) throw SystemError("cannot start libFuzzer to count the features");
    TEMP_FAILURE_RETRY(waitpid(self, nullptr, 0));
    if (IsInterrupted() && !was_interrupted)
      throw Error("interrupted while libFuzzer counted the features; nothing is written");
    const size_t before = std::exchange(started, ReadControlFile(control, features));
    if (started == before) throw Error("libFuzzer ended before it had counted the features");
  }
  features.erase(features.begin());
  return features;
}

}  // namespace confute::internal
