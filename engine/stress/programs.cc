#include "engine/stress/programs.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <future>
#include <list>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "engine/stress/launcher.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr ProcessLimits kCompilerLimits = {.time = std::chrono::minutes(5),
                                           .memory_bytes = uint64_t{4} << 30,
                                           .output_bytes = uint64_t{64} << 20};

enum class Language : uint8_t { kCpp, kC, kPython, kOther };

Language LanguageOf(std::string_view file) {
  const std::string_view suffix = file.substr(std::min(file.rfind('.'), file.size()));
  if (suffix == ".c") return Language::kC;
  const std::string lower = absl::AsciiStrToLower(std::string(suffix));
  for (const std::string_view cpp : {".cc", ".cpp", ".cxx", ".c++", ".c"}) {
    if (lower == cpp) return Language::kCpp;
  }
  return lower == ".py" ? Language::kPython : Language::kOther;
}

bool IsOnPath(std::string_view program) {
  const char* path = std::getenv("PATH");
  for (const absl::string_view folder : absl::StrSplit(path == nullptr ? "" : path, ':')) {
    if (access(JoinPath(std::string(folder), program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

// With a leading "./", a file is neither looked for on the PATH nor taken for an option.
std::string AsPath(const std::string& file) {
  return file.starts_with('/') || file.starts_with("./") ? file : "./" + file;
}

CommandLine CompileCommand(const StressOptions& options, const std::string& source,
                           const std::string& output) {
  const bool is_c = LanguageOf(source) == Language::kC;
  CommandLine command = options.compiler;
  // Judges have GCC, and solutions use its extensions.
  if (command.empty() && is_c) command = {IsOnPath("gcc") ? "gcc" : "clang"};
  if (command.empty()) command = {IsOnPath("g++") ? "g++" : "clang++"};
  if (!is_c) command.emplace_back("-std=c++20");
  command.insert(command.end(), {"-O2", "-x", is_c ? "c" : "c++", AsPath(source), "-x", "none"});
  command.insert(command.end(), options.compiler_flags.begin(), options.compiler_flags.end());
  command.insert(command.end(), {"-o", AsPath(output), "-lm"});
  return command;
}

// Returns nothing for a source that needs compiling.
CommandLine ReadyCommand(const ProgramSpec& spec) {
  if (spec.file.empty()) return spec.command;
  struct stat status {};
  if (stat(spec.file.c_str(), &status) != 0) throw SystemError("cannot read " + spec.file);
  if (!S_ISREG(status.st_mode)) throw Error(spec.file + " is not a file");
  const Language language = LanguageOf(spec.file);
  if (language == Language::kPython) return {"python3", AsPath(spec.file)};
  if (language != Language::kOther) return {};
  if (access(spec.file.c_str(), X_OK) == 0) return {AsPath(spec.file)};
  throw Error(
      Format("{} is not C++, C, Python or an executable; give a command that runs it, as with "
             "--user-command",
             spec.file));
}

bool RunsPythonFile(const CommandLine& command) {
  if (command.size() < 2 || command[1].starts_with('-')) return false;
  const std::string_view program = BaseName(command[0]);
  return (program.starts_with("python") || program.starts_with("pypy")) &&
         LanguageOf(command[1]) == Language::kPython;
}

// Python's exit status does not tell a syntax error from a runtime error. py_compile is not used,
// because it would write a file.
CommandLine SyntaxCheckCommand(const CommandLine& command) {
  return {command[0], "-c",
          "import sys; sys.tracebacklimit = 0; "
          "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')",
          command[1]};
}

struct Compilation {
  std::string source;
  std::string name;  // Empty if the source is only checked.
  CommandLine* result = nullptr;
  Launch launch;
  Launcher launcher;
  std::future<Completion> completion;
};

}  // namespace

Programs BuildPrograms(const StressOptions& options, TestFolder& folder, Progress& progress) {
  Programs programs;
  std::list<Compilation> compilations;
  const auto add = [&](const ProgramSpec& spec, const char* name, CommandLine& result) {
    result = ReadyCommand(spec);
    if (RunsPythonFile(result)) {
      Compilation& check = compilations.emplace_back();
      check.source = spec.file.empty() ? result[1] : spec.file;
      check.launch = {.command = SyntaxCheckCommand(result), .limits = kCompilerLimits};
    }
    if (!spec.is_given() || !result.empty()) return;
    Compilation& compilation = compilations.emplace_back();
    compilation.source = spec.file;
    compilation.name = name;
    compilation.result = &result;
    compilation.launch = {.command = CompileCommand(options, spec.file, folder.DraftPath(name)),
                          .limits = kCompilerLimits};
  };
  if (!options.only_generates) {
    add(options.user, "user.out", programs.user);
    add(options.correct, "correct.out", programs.correct);
    add(options.checker, "checker.out", programs.checker);
  }
  add(options.validator, "validator.out", programs.validator);

  for (Compilation& each : compilations) {
    each.completion =
        std::async(std::launch::async, [&each] { return each.launcher.Run(each.launch); });
  }
  std::string errors;
  for (Compilation& each : compilations) {
    progress.Show("compiling " + each.source, true);
    const Completion done = each.completion.get();
    if (done.succeeded()) {
      if (each.name.empty()) continue;
      *each.result = {AsPath(folder.MoveIn(each.name, folder.DraftPath(each.name)))};
    } else if (errors.empty()) {
      errors = Format("compilation error in {}: {} {}\n{}", each.source, each.launch.command[0],
                      DescribeEnding(done, kCompilerLimits), done.errors);
    }
  }
  if (!errors.empty()) throw CompilationError(errors);
  return programs;
}

}  // namespace confute::internal
