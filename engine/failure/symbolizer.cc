#include "engine/failure/symbolizer.h"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/failure/sanitizer_options.h"
#include "engine/process/sockets.h"
#include "engine/process/spawn.h"
#include "engine/support/demangle.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

Frame MakeFrame(const std::string& function, const std::string& file, const std::string& line,
                const std::string& column) {
  Frame frame;
  if (function != "??") frame.function = function;
  if (absl::SimpleAtoi(line, &frame.line) && frame.line > 0 && file != "??") frame.file = file;
  if (!absl::SimpleAtoi(column, &frame.column)) frame.column = 0;
  return frame;
}

// A program that reads addresses, and answers with two lines for each inlined call: the function,
// then its place.
struct Tool {
  GuardedDescriptor socket;
  bool is_addr2line = false;
};

// Returns a socket to the program, or none if it cannot start. The program ends when that closes.
GuardedDescriptor StartProgram(const std::vector<std::string>& words) {
  const auto [ours, theirs] = MakeSocketPair();
  const pid_t pid =
      Spawn(words.front(), words, {{theirs.get(), STDIN_FILENO}, {theirs.get(), STDOUT_FILENO}});
  return GuardedDescriptor(pid != 0 ? CopyAboveProgram(ours.get()) : -1);
}

// A debug file is found by the program's real path, but a new build may have taken that.
std::filesystem::path PathOfProgram() {
  const std::filesystem::path link = Format("/proc/{}/exe", getpid());
  std::error_code error;
  const std::filesystem::path target = std::filesystem::read_symlink(link, error);
  return std::filesystem::equivalent(link, target, error) ? target : link;
}

// Where the sanitizers look, and where OSS-Fuzz puts it. Any version works.
std::vector<std::string> PlacesOfSymbolizer() {
  std::vector<std::string> places;
  for (const char* sanitizer : {"ASAN", "MSAN", "TSAN", "UBSAN"}) {
    if (const char* path = std::getenv(Format("{}_SYMBOLIZER_PATH", sanitizer).c_str()))
      places.emplace_back(path);
    if (const char* options = std::getenv(Format("{}_OPTIONS", sanitizer).c_str()))
      places.push_back(SanitizerOption(options, "external_symbolizer_path").value_or(""));
  }
  places.emplace_back("llvm-symbolizer");
#ifdef __clang__
  places.push_back(Format("llvm-symbolizer-{}", __clang_major__));
#endif
  places.push_back(PathOfProgram().replace_filename("llvm-symbolizer"));
  return places;
}

// We never ask the sanitizer's own process: forks share its pipe, and take each other's answers.
// A machine with only g++ still has addr2line.
Tool StartTool(const std::string& module) {
  for (const std::string& program : PlacesOfSymbolizer()) {
    if (!BaseName(program).starts_with("llvm-symbolizer")) continue;
    const GuardedDescriptor socket = StartProgram({program, "--obj=" + module});
    if (socket.get() >= 0) return {.socket = socket};
  }
  return {.socket = StartProgram({"addr2line", "-Cfia", "-e", module}), .is_addr2line = true};
}

// The tool for the module that holds an address, and the address as that tool knows it.
std::pair<Tool, uintptr_t> ToolFor(const Dl_info& module, uintptr_t address) {
  // The key has the process id, since a forked child must not use its parent's tool.
  static auto* const tools = new std::map<std::pair<pid_t, void*>, Tool>;
  Tool& tool = (*tools)[{getpid(), module.dli_fbase}];
  if (tool.socket.get() < 0) {
    Dl_info program{};
    const bool is_program = dladdr(reinterpret_cast<void*>(&StartTool), &program) != 0 &&
                            program.dli_fbase == module.dli_fbase;
    tool = StartTool(is_program ? PathOfProgram().string() : module.dli_fname);
  }
  const bool is_relocated = static_cast<const ElfW(Ehdr)*>(module.dli_fbase)->e_type == ET_DYN;
  return {tool, address - (is_relocated ? reinterpret_cast<uintptr_t>(module.dli_fbase) : 0)};
}

// Returns what the tool says before `end`, or nothing if it is gone.
std::string Ask(const Tool& tool, std::string_view question, std::string_view end) {
  const int socket = tool.socket.get();
  if (socket < 0 || !SendAll(socket, question)) return {};
  std::string answer;
  for (char buffer[4096]; answer.find(end) == std::string::npos;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(socket, buffer, sizeof(buffer)));
    if (count <= 0) return {};
    answer.append(buffer, static_cast<size_t>(count));
  }
  return answer.erase(answer.find(end));
}

std::vector<Frame> AskTool(const Dl_info& module, uintptr_t address) {
  const auto [tool, offset] = ToolFor(module, address);
  // addr2line does not mark the end of an answer, so a second question, about address 0, marks it.
  std::string answer = Ask(tool, Format("{:#x}\n{}", offset - 1, tool.is_addr2line ? "0\n" : ""),
                           tool.is_addr2line ? Format("0x{:0{}}\n", 0, 2 * sizeof(void*)) : "\n\n");
  // Skip what is left of the last answer about address 0, and the echo of this address.
  if (tool.is_addr2line) answer.erase(0, answer.find('\n', answer.find("0x")));
  const std::vector<std::string> lines = absl::StrSplit(answer, '\n', absl::SkipEmpty());
  std::vector<Frame> frames;
  for (size_t i = 0; i + 1 < lines.size(); i += 2) {
    // "file:line (discriminator 1)" from one, and "file:line:column" from the other.
    const size_t rest = lines[i + 1].rfind(tool.is_addr2line ? " (discriminator" : ":");
    const std::string place = lines[i + 1].substr(0, rest);
    const size_t colon = place.rfind(':');
    frames.push_back(MakeFrame(lines[i], place.substr(0, colon), place.substr(colon + 1),
                               lines[i + 1].substr(rest + 1)));
  }
  return frames;
}

// Recursive, since a report may interrupt a lookup.
std::recursive_mutex& LookupMutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

std::vector<Frame> LookUp(uintptr_t address) {
  Dl_info info{};
  if (dladdr(reinterpret_cast<void*>(address), &info) == 0) return {Frame()};
  std::vector<Frame> frames;
  if (!IsSystemModule(BaseName(info.dli_fname))) frames = AskTool(info, address);
  if (frames.empty()) frames.emplace_back();
  if (frames.back().function.empty() && info.dli_sname != nullptr)
    frames.back().function = Demangle(info.dli_sname);
  for (Frame& frame : frames) {
    frame.address = address;
    frame.module = BaseName(info.dli_fname);
    frame.offset = address - reinterpret_cast<uintptr_t>(info.dli_fbase);
  }
  return frames;
}

}  // namespace

bool IsSystemModule(std::string_view name) {
  constexpr std::string_view kPrefixes[] = {
      "libc.",   "libc-",    "libm.",     "libpthread", "libstdc++",
      "libc++",  "libgcc_s", "libunwind", "ld-linux",   "linux-vdso",
      "libasan", "libubsan", "libgtest",  "libgmock",   "libboost_unit_test"};
  return absl::c_any_of(kPrefixes,
                        [&](std::string_view prefix) { return name.starts_with(prefix); });
}

std::string Frame::Name() const {
  const std::string name = absl::StrReplaceAll(
      function,
      {{"(anonymous namespace)::", ""}, {"_Property::ConfuteBody", ""}, {"[abi:cxx11]", ""}});
  std::string outline;
  std::string_view symbol;  // An operator's symbol, in which brackets do not nest.
  int depth = 0;
  for (size_t i = 0; i < name.size() && symbol.empty(); ++i) {
    const char c = name[i];
    if (c == '<' || c == '(') ++depth;
    if (depth == 0) outline += c;
    if ((c == '>' || c == ')') && depth > 0) --depth;
    if (depth == 0 && outline.ends_with("operator") && absl::ascii_ispunct(name[i + 1]) &&
        name[i + 1] != '_' && name[i + 1] != ':') {
      const size_t end = name[i + 1] == '(' ? i + 3 : name.find_first_of("( ", i);
      symbol = std::string_view(name).substr(i + 1, end - i - 1);
    }
  }
  outline = absl::StrReplaceAll(outline, {{" const", ""}});
  // Templates are spelled with their return type.
  return outline.substr(outline.rfind(' ') + 1).append(symbol);
}

std::string Frame::Location() const {
  if (!file.empty()) return Format("{}:{}", BaseName(file), line);
  return function.empty() ? Format("{}+{:#x}", module, offset) : function;
}

const std::vector<Frame>& Symbolize(uintptr_t return_address) {
  static auto* const cache = new std::map<uintptr_t, std::vector<Frame>>;
  const std::lock_guard lock(LookupMutex());
  const auto [entry, is_new] = cache->try_emplace(return_address);
  if (is_new) entry->second = LookUp(return_address);
  return entry->second;
}

std::string VariableName(uintptr_t address) {
  Dl_info module{};
  if (dladdr(reinterpret_cast<void*>(address), &module) == 0) return {};
  const std::lock_guard lock(LookupMutex());
  const auto [tool, offset] = ToolFor(module, address);
  if (tool.is_addr2line) return module.dli_sname != nullptr ? Demangle(module.dli_sname) : "";
  const std::string answer = Ask(tool, Format("DATA {:#x}\n", offset), "\n\n");
  return answer.starts_with("??") ? "" : answer.substr(0, answer.find('\n'));
}

}  // namespace confute::internal
