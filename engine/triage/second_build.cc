#include "engine/triage/second_build.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>

#include "absl/strings/ascii.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/support/spawn.h"

namespace confute::internal {
namespace {

// The builds may come from different releases, so this must never change: a greeting, and then
// for each 32-bit size and input, one byte.
constexpr int kTalkDescriptor = 100;
constexpr char kGreeting = 'c';
constexpr char kFailsAnswer = 'f';
constexpr char kPassesAnswer = 'p';

}  // namespace

SecondBuild::SecondBuild(std::vector<std::string> command) : program_(command.front()) {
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
  if (char greeting = 0; ReadExactly(socket_.get(), &greeting, 1) && greeting == kGreeting) return;

  Stop();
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

bool SecondBuild::Fails(std::string_view input) {
  const auto size = static_cast<uint32_t>(input.size());
  char answer = 0;
  if (!SendAll(socket_.get(), {reinterpret_cast<const char*>(&size), sizeof(size)}) ||
      !SendAll(socket_.get(), input) || !ReadExactly(socket_.get(), &answer, 1)) {
    throw Error(Format("the second build {} stopped answering", program_));
  }
  return answer == kFailsAnswer;
}

void AnswerAsSecondBuild(const Property& property, const InvestigationOptions& options) {
  ForkedRunner runner(property, options.memory);
  const RunOptions run = {
      .time_limit = options.time_limit, .fresh = true, .check_leaks = options.check_leaks};
  for (char answer = kGreeting; SendAll(kTalkDescriptor, {&answer, 1});) {
    uint32_t size = 0;
    if (!ReadExactly(kTalkDescriptor, &size, sizeof(size)) || size > kMaxInputBytes) return;
    std::string input(size, '\0');
    if (!ReadExactly(kTalkDescriptor, input.data(), size)) return;
    answer = runner.Decode(input, run).failed() ? kFailsAnswer : kPassesAnswer;
  }
}

}  // namespace confute::internal
