#include "engine/stress/judge.h"

#include <sys/stat.h>
#include <unistd.h>

#include "absl/strings/charconv.h"
#include "engine/stress/compare/difference.h"
#include "engine/stress/compare/excerpt.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::string WithErrors(std::string sentence, const Completion& done) {
  if (done.errors.empty()) return sentence;
  sentence += "\n" + Excerpt("Its standard error", done.errors);
  sentence.pop_back();
  return sentence;
}

// testlib's exit code cannot be trusted here: for a partial result it is the score, which may be 0.
std::optional<double> ReadScore(std::string_view message) {
  for (const std::string_view prefix : {"points ", "partially correct ("}) {
    double score = 0;
    if (message.starts_with(prefix) &&
        absl::from_chars(message.data() + prefix.size(), message.data() + message.size(), score)
                .ec == std::errc())
      return score;
  }
  return std::nullopt;
}

JudgeVerdict VerdictFor(Ending ending) {
  if (ending == Ending::kTimeLimit) return JudgeVerdict::kTimeLimit;
  if (ending == Ending::kMemoryLimit) return JudgeVerdict::kMemoryLimit;
  if (ending == Ending::kOutputLimit) return JudgeVerdict::kOutputLimit;
  return JudgeVerdict::kRuntimeError;
}

}  // namespace

std::string_view NameOf(JudgeVerdict verdict) {
  constexpr std::string_view kNames[] = {"accepted",      "wrong answer", "malformed output",
                                         "runtime error", "time limit",   "memory limit",
                                         "output limit",  "set-up error"};
  static_assert(std::size(kNames) == static_cast<size_t>(JudgeVerdict::kSetUpError) + 1);
  return kNames[static_cast<size_t>(verdict)];
}

ScratchFile::ScratchFile()
    : file_(MakeMemoryFile()), path_(Format("/proc/{}/fd/{}", getpid(), file_.get())) {}

size_t ScratchFile::size() const {
  struct stat status {};
  return fstat(file_.get(), &status) == 0 ? static_cast<size_t>(status.st_size) : 0;
}

void ScratchFile::Write(std::string_view content) const {
  if (ftruncate(file_.get(), 0) != 0 || lseek(file_.get(), 0, SEEK_SET) != 0 ||
      !WriteAll(file_.get(), content)) {
    throw SystemError("cannot keep a test in memory");
  }
}

Judgement Judge::Try(std::string_view input, Duration time_limit) {
  files_.input.Write(input);
  files_.correct_output.Write("");
  const ProcessLimits lenient = options_.lenient_limits();
  if (!programs_.validator.empty()) {
    const Completion done =
        launcher_.Run({programs_.validator, files_.input.path(), "/dev/null", lenient});
    if (!done.succeeded()) return SetUpError("validator", programs_.validator, done);
  }
  if (programs_.user.empty()) return {};

  const bool has_reference = !programs_.correct.empty();
  const bool is_compared = has_reference && input.size() <= options_.max_compared_bytes;
  if (is_compared) {
    const Completion done = launcher_.Run(
        {programs_.correct, files_.input.path(), files_.correct_output.path(), lenient});
    if (!done.succeeded()) return SetUpError("reference", programs_.correct, done);
  }
  if (Judgement run = RunSolution(time_limit); run.verdict != JudgeVerdict::kAccepted) return run;
  if (!programs_.checker.empty() && (is_compared || !has_reference))
    return CheckSolution(is_compared);
  if (!is_compared) return {};
  const std::optional<std::string> difference = FindDifference(
      files_.user_output.Read(), files_.correct_output.Read(), options_.comparison());
  return difference ? Judgement{JudgeVerdict::kWrongAnswer, *difference} : Judgement{};
}

Judgement Judge::RunSolution(Duration time_limit) {
  ProcessLimits limits = options_.limits;
  limits.time = time_limit;
  const Completion done =
      launcher_.Run({programs_.user, files_.input.path(), files_.user_output.path(), limits});
  if (done.succeeded()) return {};
  if (done.ending == Ending::kNotStarted) return SetUpError("solution", programs_.user, done);
  // Shrinking has time limits of its own, which would mean nothing to the user.
  return {VerdictFor(done.ending),
          WithErrors("the solution " + DescribeEnding(done, options_.limits), done)};
}

Judgement Judge::CheckSolution(bool has_answer) {
  Judgement judgement = RunChecker(files_.user_output, "the checker refused the output");
  if (!has_answer && judgement.score)
    return {JudgeVerdict::kSetUpError,
            "the checker gives points, so it needs a reference whose points to compare"};
  if (!has_answer || judgement.verdict == JudgeVerdict::kAccepted ||
      judgement.verdict == JudgeVerdict::kSetUpError)
    return judgement;
  // A broken checker often exits with the status for a refusal, so it is tried on a correct output.
  Judgement control =
      RunChecker(files_.correct_output, "the checker refused the reference's own output");
  if (control.score && judgement.score && *judgement.score >= *control.score) return {};
  if (control.verdict == JudgeVerdict::kAccepted || control.score) return judgement;
  return {JudgeVerdict::kSetUpError, std::move(control.details)};
}

Judgement Judge::RunChecker(const ScratchFile& output, std::string_view refusal) {
  CommandLine command = programs_.checker;
  command.insert(command.end(), {files_.input.path(), output.path(), files_.correct_output.path()});
  const Completion done = launcher_.Run({.command = command, .limits = options_.lenient_limits()});
  if (const auto score = ReadScore(done.errors); score && done.ending == Ending::kExit) {
    return {JudgeVerdict::kWrongAnswer,
            WithErrors("the checker gave the output fewer points than the reference's", done),
            score};
  }
  if (done.succeeded()) return {};
  // testlib has 4 for extra output and 8 for too little, beside the usual 2.
  const bool is_malformed = done.code == 2 || done.code == 4 || done.code == 8;
  if (done.ending != Ending::kExit || (done.code != 1 && !is_malformed))
    return SetUpError("checker", programs_.checker, done);
  return {is_malformed ? JudgeVerdict::kMalformedOutput : JudgeVerdict::kWrongAnswer,
          WithErrors(std::string(refusal), done)};
}

Judgement Judge::SetUpError(std::string_view role, const CommandLine& command,
                            const Completion& done) const {
  const bool is_too_slow = role == "reference" && done.ending == Ending::kTimeLimit;
  return {JudgeVerdict::kSetUpError,
          WithErrors(Format("the {} ({}) {}{}", role, command.front(),
                            DescribeEnding(done, options_.lenient_limits()),
                            is_too_slow ? "; raise --correct-time-limit, or keep long inputs from "
                                          "it with --max-compared BYTES"
                                        : ""),
                     done)};
}

}  // namespace confute::internal
