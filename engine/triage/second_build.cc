#include "engine/triage/second_build.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "engine/corpus/exporter.h"
#include "engine/corpus/importer.h"
#include "engine/failure/sanitizers.h"
#include "engine/process/sockets.h"
#include "engine/process/spawn.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

// The builds may come from different releases, so any change to the protocol needs a new version.
// The second build sends the version and its sanitizers. Then it answers each input and its inline
// case with a verdict and a reason. Each text is preceded by its 32-bit size.
constexpr int kSocketDescriptor = 100;
constexpr char kProtocolVersion = 'e';
constexpr std::string_view kOtherRelease =
    "the two builds come from releases of Confute that cannot compare their values; build both "
    "with one release";

constexpr uint64_t kTriesOfLaterDraws = 32;

bool SendText(int socket, std::string_view text) {
  const auto size = static_cast<uint32_t>(text.size());
  return SendAll(socket, {reinterpret_cast<const char*>(&size), sizeof(size)}) &&
         SendAll(socket, text);
}

bool ReadText(int socket, std::string& text) {
  uint32_t size = 0;
  if (!ReceiveAll(socket, &size, sizeof(size)) || size > kMaxTextCaseBytes) return false;
  text.resize(size);
  return ReceiveAll(socket, text.data(), size);
}

// The engine is built with the target's sanitizers. UBSan's runtime proves nothing, since every
// fuzzer has it.
std::vector<std::string> Sanitizers() {
  std::vector<std::string> names;
  if (__asan_get_report_description != nullptr) names.emplace_back("address");
#if defined(__has_feature)
  if (__has_feature(undefined_behavior_sanitizer)) names.emplace_back("undefined");
  if (__has_feature(memory_sanitizer)) names.emplace_back("memory");
  if (__has_feature(thread_sanitizer)) names.emplace_back("thread");
#endif
  return names;
}

SecondBuildResult NotComparable(std::string reason) {
  return {SecondBuildResult::Verdict::kNotComparable, std::move(reason)};
}

std::string FailureLine(const Failure& failure) {
  return Format("{} at {}", failure.message.substr(0, failure.message.find('\n')),
                failure.location.empty() ? "an unknown line" : failure.location);
}

// A body that is fixed may run further, and draw more values. But the bug may only need one of
// those draws to have another value. Returns the evidence for that, or nothing.
std::string FindFailureInLaterDraws(Runner& runner, const Entry& root, const ImportedRun& passing,
                                    RunOptions limits) {
  limits.describe = limits.skip_body = true;
  if (!CodecOf(runner.property()).exposes_bytes() &&
      MatchInlineCase(root, runner.RunInput(passing.input, limits)).fit.has_later_draws) {
    return "it draws more arguments";
  }
  limits.skip_body = false;
  const Case script = MatchInlineCase(root, passing.outcome, Fill::kRandom).script;
  for (uint64_t seed = 1; seed <= kTriesOfLaterDraws; ++seed) {
    const Outcome outcome = runner.RunCase(
        script, limits, {.missing = Fill::kRandom, .seed = seed, .style = {.scale = 4}});
    if (outcome.failed() && MatchInlineCase(root, outcome).fit.losses.empty())
      return "it draws more values, and fails on some: " + FailureLine(outcome.failure);
  }
  return "";
}

SecondBuildResult RunOnSameValues(Runner& runner, std::string_view input, std::string_view text,
                                  const RunOptions& limits) {
  Entry root;
  ImportedRun run;
  try {
    root = ParseInlineCase(text);
    // Unread bytes are not a value: a provider that reads further makes its values from them.
    std::erase_if(root.children, [&](const Entry& entry) {
      return entry.label == CodecOf(runner.property()).unread_label();
    });
    run = RunInlineCase(runner, root, limits, input);
  } catch (const Error& error) {
    return NotComparable(error.what());
  }
  if (run.outcome.verdict == Verdict::kRejected)
    return NotComparable(Format("it rejects the case, because {}", run.outcome.reject_reason));
  if (!run.fit.losses.empty()) return NotComparable(FormatLosses(run.fit.losses));
  if (run.fit.unidentified) {
    return NotComparable(
        Format("{} is known only by its place in a list, where there may now be another value; "
               "give its type a confute::ValuePrinter",
               *run.fit.unidentified));
  }
  if (run.outcome.failed())
    return {SecondBuildResult::Verdict::kNotFixed, FailureLine(run.outcome.failure)};
  if (run.outcome.verdict != Verdict::kPassed) return NotComparable("its run was cut short");
  // One passing value of a new draw proves no fix.
  if (run.fit.insertion) return NotComparable(Format("it also draws {}", *run.fit.insertion));
  std::string reason =
      run.fit.has_later_draws ? FindFailureInLaterDraws(runner, root, run, limits) : "";
  if (!reason.empty()) return NotComparable(std::move(reason));
  return {SecondBuildResult::Verdict::kFixed, ""};
}

}  // namespace

SecondBuild::SecondBuild(std::vector<std::string> command, const Property& property,
                         const DiagnosisOptions& options)
    : program_(command.front()),
      describer_(StartRunner(property, options.memory)),
      time_limit_(options.time_limit) {
  // -runs=0 ends a fuzzer that does not know our flag.
  command.insert(command.end(), {"--confute_answer", "-runs=0"});
  Pipe ends = MakeSocketPair();
  const Descriptor log = MakeMemoryFile();
  const std::string path = program_.find('/') == std::string::npos ? "./" + program_ : program_;
  process_ = Spawn(path, std::move(command),
                   {{log.get(), STDERR_FILENO}, {ends.writer.get(), kSocketDescriptor}});
  if (process_ == 0) throw SystemError(Format("cannot run the second build {}", program_));
  ends.writer.Close();
  socket_ = std::move(ends.reader);
  char version = 0;
  std::string their_sanitizers;
  const bool has_answered = ReceiveAll(socket_.get(), &version, 1) && version == kProtocolVersion &&
                            ReadText(socket_.get(), their_sanitizers);
  for (const std::string& sanitizer : Sanitizers()) {
    if (!has_answered || their_sanitizers.find(sanitizer) != std::string::npos) continue;
    Stop();
    throw Error(
        Format("the second build {} lacks the sanitizer {}, so it would seem to fix bugs that it "
               "only hides",
               program_, sanitizer));
  }
  if (has_answered) return;

  Stop();
  if (version != 0 && version != kProtocolVersion) throw Error(std::string(kOtherRelease));
  lseek(log.get(), 0, SEEK_SET);
  const std::string said = ReadToEnd(log.get(), "the second build's log");
  const size_t error = said.find("confute: ");
  throw Error(error == std::string::npos
                  ? Format("the second build {} was not built with Confute", program_)
                  : Format("the second build {} says: {}", program_,
                           std::string(absl::StripAsciiWhitespace(said.substr(error + 9)))));
}

SecondBuild::~SecondBuild() { Stop(); }

void SecondBuild::Stop() {
  kill(process_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(process_, nullptr, 0));
}

SecondBuildResult SecondBuild::ResultOf(std::string_view input, uint32_t runs) {
  const Outcome here =
      describer_->RunInput(input, DescribingRun(describer_->property(), time_limit_));
  if (here.recorded.nodes.size() >= kMaxNodes) return NotComparable("the case is too large");
  const std::string text = ExportInline(LabelledCase(here));
  if (text.size() > kMaxTextCaseBytes) return NotComparable("the case is too large");
  SecondBuildResult result;
  do {
    if (!SendText(socket_.get(), input) || !SendText(socket_.get(), text) ||
        !ReceiveAll(socket_.get(), &result.verdict, 1) || !ReadText(socket_.get(), result.reason)) {
      throw Error(Format("the second build {} stopped answering", program_));
    }
  } while (result.is_fixed() && --runs > 0);
  return result;
}

void AnswerAsSecondBuild(const Property& property, const DiagnosisOptions& options) {
  const auto runner = StartRunner(property, options.memory);
  // The first build shows this log only if it does not know our version.
  WriteAll(STDERR_FILENO, Format("confute: {}\n", kOtherRelease));
  if (!SendAll(kSocketDescriptor, {&kProtocolVersion, 1}) ||
      !SendText(kSocketDescriptor, absl::StrJoin(Sanitizers(), " "))) {
    return;
  }
  for (std::string input, text;
       ReadText(kSocketDescriptor, input) && ReadText(kSocketDescriptor, text);) {
    const SecondBuildResult result = RunOnSameValues(*runner, input, text, options.Limits());
    const auto verdict = static_cast<char>(result.verdict);
    if (!SendAll(kSocketDescriptor, {&verdict, 1}) || !SendText(kSocketDescriptor, result.reason))
      return;
  }
}

}  // namespace confute::internal
