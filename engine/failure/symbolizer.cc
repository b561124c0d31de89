#include "engine/failure/symbolizer.h"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/failure/sanitizers.h"
#include "engine/process/spawn.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

Frame MakeFrame(const std::string& function, const std::string& file, const std::string& line,
                const std::string& column) {
  const auto is_known = [](std::string_view text) { return text != "<null>" && text != "??"; };
  Frame frame;
  if (is_known(function)) frame.function = function;
  if (absl::SimpleAtoi(line, &frame.line) && frame.line > 0 && is_known(file)) frame.file = file;
  if (!absl::SimpleAtoi(column, &frame.column)) frame.column = 0;
  return frame;
}

std::vector<Frame> AskSanitizer(uintptr_t address) {
  if (__sanitizer_symbolize_pc == nullptr) return {};
  std::string answer(size_t{1} << 16, '\0');
  __sanitizer_symbolize_pc(reinterpret_cast<void*>(address), "%f\t%s\t%l\t%c", answer.data(),
                           answer.size());
  std::vector<Frame> frames;
  // One string for each inlined call, then an empty one.
  for (const char* entry = answer.c_str(); *entry != '\0'; entry += std::strlen(entry) + 1) {
    const std::vector<std::string> fields = absl::StrSplit(entry, '\t');
    if (fields.size() == 4) frames.push_back(MakeFrame(fields[0], fields[1], fields[2], fields[3]));
  }
  return frames;
}

// Before version 15, a sanitizer drops an answer of over 16 KiB, and from then on gives each
// question the answer to an earlier one. A question about this function shows that.
[[gnu::noinline]] bool IsSanitizerInStep() {
  const std::vector<Frame> frames =
      AskSanitizer(reinterpret_cast<uintptr_t>(&IsSanitizerInStep) + 1);
  return !frames.empty() && frames.back().function.find(__func__) != std::string::npos;
}

// A program that reads addresses, and answers with two lines for each inlined call: the function,
// then its place.
struct Tool {
  Descriptor socket;
  bool is_addr2line = false;
};

// Returns a socket to the program, or none if it cannot start. The program ends when that closes.
Descriptor StartProgram(const std::vector<std::string>& words) {
  auto [ours, theirs] = MakeSocketPair();
  const pid_t pid =
      Spawn(words.front(), words, {{theirs.get(), STDIN_FILENO}, {theirs.get(), STDOUT_FILENO}});
  return pid != 0 ? std::move(ours) : Descriptor();
}

// A distribution's sanitizers look only for the symbolizer of their own version, but any version
// works. A machine with only g++ still has addr2line.
Tool StartTool(const std::string& program) {
  Descriptor socket = StartProgram({"llvm-symbolizer", "--obj=" + program});
  if (socket.get() >= 0) return {.socket = std::move(socket)};
  return {.socket = StartProgram({"addr2line", "-Cfia", "-e", program}), .is_addr2line = true};
}

std::vector<Frame> AskTool(const std::string& module, uintptr_t offset) {
  // The key has the process id, since a forked child must not use its parent's tool.
  static auto* const tools = new std::map<std::pair<pid_t, std::string>, Tool>;
  const auto [entry, is_new] = tools->try_emplace({getpid(), module});
  Tool& tool = entry->second;
  if (is_new) tool = StartTool(module);
  const int socket = tool.socket.get();
  if (socket < 0) return {};
  // addr2line does not mark the end of an answer, so a second question, about address 0, marks it.
  const std::string question = Format("{:#x}\n{}", offset - 1, tool.is_addr2line ? "0\n" : "");
  const std::string end = tool.is_addr2line ? Format("0x{:0{}}\n", 0, 2 * sizeof(void*)) : "\n\n";
  if (!SendAll(socket, question)) return {};
  std::string answer;
  for (char buffer[4096]; answer.find(end) == std::string::npos;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(socket, buffer, sizeof(buffer)));
    if (count <= 0) return {};
    answer.append(buffer, static_cast<size_t>(count));
  }
  answer.erase(answer.find(end));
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

std::vector<Frame> LookUp(uintptr_t address) {
  static bool trusts_sanitizer = true;
  trusts_sanitizer = trusts_sanitizer && IsSanitizerInStep();
  std::vector<Frame> frames = trusts_sanitizer ? AskSanitizer(address) : std::vector<Frame>();
  Dl_info info{};
  Dl_info program{};
  if (dladdr(reinterpret_cast<void*>(address), &info) == 0)
    return frames.empty() ? std::vector<Frame>(1) : frames;
  const uintptr_t offset = address - reinterpret_cast<uintptr_t>(info.dli_fbase);
  const bool is_in_program = dladdr(reinterpret_cast<void*>(&LookUp), &program) != 0 &&
                             program.dli_fbase == info.dli_fbase;
  const bool is_named = !frames.empty() && !frames.front().function.empty();
  // The sanitizers name nothing with symbolize=0, and a bug's identity must not depend on that.
  if (!is_named && !IsSystemModule(BaseName(info.dli_fname))) {
    const bool is_relocated = static_cast<const ElfW(Ehdr)*>(info.dli_fbase)->e_type == ET_DYN;
    frames = AskTool(is_in_program ? Format("/proc/{}/exe", getpid()) : info.dli_fname,
                     is_relocated ? offset : address);
  }
  if (frames.empty()) frames.emplace_back();
  if (frames.back().function.empty() && info.dli_sname != nullptr)
    frames.back().function = info.dli_sname;
  for (Frame& frame : frames) {
    frame.address = address;
    frame.module = BaseName(info.dli_fname);
    frame.offset = offset;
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
  // Recursive, since a report may interrupt a lookup.
  static std::recursive_mutex mutex;
  const std::lock_guard lock(mutex);
  const auto [entry, is_new] = cache->try_emplace(return_address);
  if (is_new) entry->second = LookUp(return_address);
  return entry->second;
}

}  // namespace confute::internal
