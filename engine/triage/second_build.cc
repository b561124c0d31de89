#include "engine/triage/second_build.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "engine/run/sanitizers.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/spawn.h"

namespace confute::internal {
namespace {

// The builds may come from different releases, so this must never change: a greeting, the
// arguments and the sanitizers, and then a text for each input. Each text follows its 32-bit size.
constexpr int kTalkDescriptor = 100;
constexpr char kGreeting = 'c';

bool SendText(int socket, std::string_view text) {
  const auto size = static_cast<uint32_t>(text.size());
  return SendAll(socket, {reinterpret_cast<const char*>(&size), sizeof(size)}) &&
         SendAll(socket, text);
}

bool ReadText(int socket, std::string& text) {
  uint32_t size = 0;
  if (!ReceiveAll(socket, &size, sizeof(size)) || size > kMaxInputBytes) return false;
  text.resize(size);
  return ReceiveAll(socket, text.data(), size);
}

// The engine is built with its target's. UBSan's runtime is no sign, since every fuzzer has it.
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

}  // namespace

std::string ArgumentsOf(ForkedRunner& runner) {
  const Property& property = runner.property();
  const Outcome outcome =
      runner.Decode("", {.describe = true, .skip_body = !property.draws_in_body});
  const Tree tree(outcome.recorded);
  std::string lines;
  for (const PrintedValue& value : outcome.values) {
    if (value.node >= tree.size()) continue;
    // Compilers spell types differently, and an adopted harness's names hold line numbers.
    const Node& node = tree[value.node];
    lines += Format("{} {} {}\n", property.codec == Codec::kProvider ? "" : value.name,
                    static_cast<int>(node.kind), node.width);
  }
  return lines;
}

SecondBuild::SecondBuild(std::vector<std::string> command, std::string_view arguments)
    : program_(command.front()) {
  // -runs=0 ends a fuzzer that does not know our flag.
  command.insert(command.end(), {"--confute_answer", "-runs=0"});
  Pipe ends = MakeSocketPair();
  const Descriptor log = MakeMemoryFile();
  const std::string path = program_.find('/') == std::string::npos ? "./" + program_ : program_;
  process_ = Spawn(path, std::move(command),
                   {{log.get(), STDERR_FILENO}, {ends.writer.get(), kTalkDescriptor}});
  if (process_ == 0) throw SystemError(Format("cannot run the second build {}", program_));
  ends.writer.Close();
  socket_ = std::move(ends.reader);
  char greeting = 0;
  std::string theirs;
  std::string their_sanitizers;
  const bool has_answered = ReceiveAll(socket_.get(), &greeting, 1) && greeting == kGreeting &&
                            ReadText(socket_.get(), theirs) &&
                            ReadText(socket_.get(), their_sanitizers);
  for (const std::string& sanitizer : Sanitizers()) {
    if (!has_answered || their_sanitizers.find(sanitizer) != std::string::npos) continue;
    Stop();
    throw Error(
        Format("the second build {} lacks the sanitizer {}, so it would seem to fix bugs that it "
               "only hides",
               program_, sanitizer));
  }
  // One build may fail before it has drawn all that the other does.
  if (has_answered && (theirs.starts_with(arguments) || arguments.starts_with(theirs))) return;

  Stop();
  if (has_answered) {
    throw Error(
        Format("the second build {} draws other values, so the inputs would mean something else "
               "there; carry them over with --export and --import",
               program_));
  }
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

std::string SecondBuild::FailureOn(std::string_view input) {
  std::string answer;
  if (!SendText(socket_.get(), input) || !ReadText(socket_.get(), answer)) {
    throw Error(Format("the second build {} stopped answering", program_));
  }
  return answer;
}

void AnswerAsSecondBuild(const Property& property, const InvestigationOptions& options) {
  ForkedRunner runner(property, options.memory);
  const RunOptions run = {
      .time_limit = options.time_limit, .fresh = true, .check_leaks = options.check_leaks};
  if (!SendAll(kTalkDescriptor, {&kGreeting, 1}) ||
      !SendText(kTalkDescriptor, ArgumentsOf(runner)) ||
      !SendText(kTalkDescriptor, absl::StrJoin(Sanitizers(), " "))) {
    return;
  }
  for (std::string input; ReadText(kTalkDescriptor, input);) {
    const Outcome outcome = runner.Decode(input, run);
    const auto& [kind, id, message, location, stack] = outcome.failure;
    const std::string line = Format("{} at {}", message.substr(0, message.find('\n')),
                                    location.empty() ? "an unknown line" : location);
    if (!SendText(kTalkDescriptor, outcome.failed() ? line : "")) return;
  }
}

}  // namespace confute::internal
