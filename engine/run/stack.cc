#include "engine/run/stack.h"

#include <dlfcn.h>
#include <unwind.h>

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/run/sanitizers.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr std::string_view kSystemFolders[] = {"/include/c++/", "compiler-rt/", "/sysdeps/",
                                               "/include/confute/", "-linux-gnu/bits/"};
constexpr std::string_view kSystemModules[] = {"libc.",     "libc-",      "libm.",    "libpthread",
                                               "libstdc++", "libc++",     "libgcc_s", "libunwind",
                                               "ld-linux",  "linux-vdso", "libasan",  "libubsan"};
constexpr std::string_view kSystemFunctions[] = {
    "__", "_Exit", "fuzzer::", "confute::", "std::", "operator new", "operator delete"};

// Templates start with their return type, and the runtimes' helpers show only in their parameters.
constexpr std::string_view kSystemNamespaces[] = {"san::", "__sanitizer::", "confute::internal::"};

// Where a property is called from. Nothing beyond it tells one bug from another.
constexpr std::string_view kOutermostFunction = "confute::internal::Execute(";

bool StartsWithAny(std::string_view text, std::span<const std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return text.starts_with(prefix); });
}

bool ContainsAny(std::string_view text, std::span<const std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
    return text.find(part) != std::string_view::npos;
  });
}

std::vector<Frame> AskSanitizer(uintptr_t address) {
  std::string answer(size_t{1} << 16, '\0');
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  __sanitizer_symbolize_pc(reinterpret_cast<void*>(address), "%f\t%s\t%l", answer.data(),
                           answer.size());
  std::vector<Frame> frames;
  // One string for each inlined call, then an empty one.
  for (const char* entry = answer.c_str(); *entry != '\0'; entry += std::strlen(entry) + 1) {
    const std::vector<std::string> fields = absl::StrSplit(entry, '\t');
    Frame frame;
    if (fields.size() != 3 || !absl::SimpleAtoi(fields[2], &frame.line)) continue;
    if (fields[0] != "<null>") frame.function = fields[0];
    if (fields[1] != "<null>" && frame.line > 0) frame.file = fields[1];
    frames.push_back(std::move(frame));
  }
  return frames;
}

std::vector<Frame> LookUp(uintptr_t address) {
  std::vector<Frame> frames;
  if (__sanitizer_symbolize_pc != nullptr) frames = AskSanitizer(address);
  if (frames.empty()) frames.emplace_back();
  Dl_info info{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (dladdr(reinterpret_cast<void*>(address), &info) == 0) return frames;
  for (Frame& frame : frames) {
    frame.module = BaseName(info.dli_fname);
    frame.offset = address - reinterpret_cast<uintptr_t>(info.dli_fbase);
  }
  return frames;
}

}  // namespace

void RawStack::Capture() {
  size = 0;
  _Unwind_Backtrace(
      [](_Unwind_Context* context, void* argument) {
        auto& stack = *static_cast<RawStack*>(argument);
        int was_interrupted = 0;
        const uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
        if (was_interrupted != 0) stack.size = 0;
        // A return address lies just past its instruction. Make an interrupted one look the same.
        if (address != 0) stack.Push(was_interrupted != 0 ? address + 1 : address);
        return stack.size < kCapacity ? _URC_NO_REASON : _URC_END_OF_STACK;
      },
      this);
}

std::string Frame::Location() const {
  if (!file.empty()) return fmt::format("{}:{}", BaseName(file), line);
  return function.empty() ? fmt::format("{}+{:#x}", module, offset) : function;
}

// A property's body is known by the property's name, and parameter types only take room.
std::string Frame::Name() const {
  const std::string name = absl::StrReplaceAll(
      function,
      {{"(anonymous namespace)::", ""}, {"_Property::ConfuteBody", ""}, {"[abi:cxx11]", ""}});
  std::string outline;
  std::string_view symbol;  // An operator's, whose brackets open nothing.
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

const std::vector<Frame>& Symbolize(uintptr_t return_address) {
  static auto* const cache = new std::map<uintptr_t, std::vector<Frame>>;
  const auto [entry, is_new] = cache->try_emplace(return_address);
  if (is_new) entry->second = LookUp(return_address);
  return entry->second;
}

bool IsSystemFile(std::string_view path) {
  constexpr std::string_view kThisFile = __FILE__;
  constexpr std::string_view kEngineFolder = kThisFile.substr(0, kThisFile.rfind("run/"));
  return (!kEngineFolder.empty() && path.starts_with(kEngineFolder)) ||
         ContainsAny(path, kSystemFolders);
}

bool IsUserFrame(const Frame& frame) {
  if (frame.module.empty() || StartsWithAny(frame.module, kSystemModules)) return false;
  if (!frame.file.empty()) return !IsSystemFile(frame.file);
  if (StartsWithAny(frame.function, kSystemFunctions) ||
      ContainsAny(frame.function, kSystemNamespaces)) {
    return false;
  }
  // The sanitizers' interceptors bear the names of the functions that they replace.
  return frame.function.empty() || frame.module != BaseName(program_invocation_name) ||
         dlsym(RTLD_NEXT, frame.function.c_str()) == nullptr;
}

std::vector<Frame> UserFrames(const RawStack& stack) {
  std::vector<Frame> frames;
  for (const uintptr_t address : std::span(stack.addresses, stack.size)) {
    for (const Frame& frame : Symbolize(address)) {
      if (frame.function.starts_with(kOutermostFunction)) return frames;
      if (IsUserFrame(frame)) frames.push_back(frame);
    }
  }
  return frames;
}

}  // namespace confute::internal
