// Runs the programs on one input, and gives the verdict.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/stress/launcher.h"
#include "engine/stress/options.h"
#include "engine/stress/programs.h"
#include "engine/support/files.h"

namespace confute::internal {

enum class JudgeVerdict : uint8_t {
  kAccepted,
  kWrongAnswer,
  kMalformedOutput,
  kRuntimeError,
  kTimeLimit,
  kMemoryLimit,
  kOutputLimit,
  kSetUpError,  // The validator refused the input, or a program other than the solution failed.
};

std::string_view NameOf(JudgeVerdict verdict);

struct Judgement {
  JudgeVerdict verdict = JudgeVerdict::kAccepted;
  std::string details;
  std::optional<double> score = std::nullopt;  // Of a checker that gave only points.
};

// A file in memory, so a running test touches no disk. Forks and other programs reach it by path.
class ScratchFile {
 public:
  ScratchFile();

  const std::string& path() const { return path_; }
  std::string Read() const { return ReadFile(path_, SIZE_MAX); }
  size_t size() const;
  void Write(std::string_view content) const;

 private:
  Descriptor file_;
  std::string path_;
};

struct TestFiles {
  ScratchFile input;
  ScratchFile given_input;  // The file that the user named, if it is text.
  ScratchFile user_output;
  ScratchFile correct_output;
};

class Judge {
 public:
  Judge(const StressOptions& options, const Programs& programs, const TestFiles& files)
      : options_(options), programs_(programs), files_(files) {}

  // Leaves the input and both outputs in the files.
  Judgement Try(std::string_view input, Duration time_limit);

 private:
  Judgement RunSolution(Duration time_limit);
  Judgement CheckSolution(bool has_answer);
  Judgement RunChecker(const ScratchFile& output, std::string_view refusal);
  Judgement SetUpError(std::string_view role, const CommandLine& command,
                       const Completion& done) const;

  const StressOptions& options_;
  const Programs& programs_;
  const TestFiles& files_;
  Launcher launcher_;
};

}  // namespace confute::internal
