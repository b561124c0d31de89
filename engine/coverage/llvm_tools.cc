#include "engine/coverage/llvm_tools.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "engine/process/spawn.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {

void RunLlvmTool(const std::string& tool, std::vector<std::string> arguments,
                 std::string_view input, absl::FunctionRef<void(std::string_view)> read_line,
                 std::string_view file_prefix) {
  arguments.insert(arguments.begin(), tool);
  arguments.push_back(Format("{}/proc/{}/exe", file_prefix, getpid()));
  const Descriptor questions = MakeMemoryFile();
  if (!WriteAll(questions.get(), input))
    throw SystemError(Format("cannot pass addresses to {}", tool));
  lseek(questions.get(), 0, SEEK_SET);
  Pipe answers = MakePipe();
  const pid_t pid = Spawn(tool, std::move(arguments),
                          {{questions.get(), STDIN_FILENO}, {answers.writer.get(), STDOUT_FILENO}});
  if (pid == 0)
    throw SystemError(Format("cannot run {}, which Debian has in the package llvm", tool));
  answers.writer.Close();

  std::string text;
  std::string buffer(size_t{1} << 16, '\0');
  for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(
                               read(answers.reader.get(), buffer.data(), buffer.size()))) > 0;) {
    text.append(buffer, 0, static_cast<size_t>(count));
    size_t start = 0;
    for (size_t end = 0; (end = text.find('\n', start)) != std::string::npos; start = end + 1)
      read_line(std::string_view(text).substr(start, end - start));
    text.erase(0, start);
  }
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
  if (status != 0) throw Error(Format("{} could not read this program", tool));
}

}  // namespace confute::internal
