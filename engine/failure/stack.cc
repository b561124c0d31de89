#include "engine/failure/stack.h"

#include <dlfcn.h>
#include <unwind.h>

#include <cerrno>
#include <span>

#include "absl/algorithm/container.h"
#include "engine/support/files.h"

namespace confute::internal {
namespace {

constexpr std::string_view kSystemFolders[] = {
    "/include/c++/",    "compiler-rt/",    "/sysdeps/",        "/include/confute/",
    "-linux-gnu/bits/", "-linux-gnu/c++/", "/googletest/src/", "/googlemock/src/",
    "/include/gtest/",  "/include/gmock/", "/boost/test/"};
constexpr std::string_view kSystemFunctions[] = {
    "__",    "_Exit",     "fuzzer::",     "confute::",
    "std::", "testing::", "operator new", "operator delete"};

// These may stand anywhere in a name, since a template's starts with its return type, and some
// helpers of the runtimes can be recognized only by their parameter types.
constexpr std::string_view kSystemNamespaces[] = {
    "san::", "__sanitizer::", "confute::internal::", "testing::internal::"};

bool StartsWithAny(std::string_view text, std::span<const std::string_view> prefixes) {
  return absl::c_any_of(prefixes,
                        [&](std::string_view prefix) { return text.starts_with(prefix); });
}

bool ContainsAny(std::string_view text, std::span<const std::string_view> parts) {
  return absl::c_any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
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

bool IsSystemFile(std::string_view path) {
  constexpr std::string_view kThisFile = __FILE__;
  constexpr std::string_view kEngineFolder =
      kThisFile.substr(0, kThisFile.rfind("engine/") + std::size("engine"));
  return (kEngineFolder.ends_with("engine/") && path.starts_with(kEngineFolder)) ||
         ContainsAny(path, kSystemFolders);
}

bool IsUserFrame(const Frame& frame) {
  if (frame.module.empty() || IsSystemModule(frame.module)) return false;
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

std::vector<Frame> UserOrLibraryFrames(const RawStack& stack) {
  std::vector<Frame> frames = UserFrames(stack);
  if (!frames.empty()) return frames;
  for (const uintptr_t address : std::span(stack.addresses, stack.size)) {
    for (const Frame& frame : Symbolize(address)) {
      if (frame.file.find("/c++/") != std::string::npos) frames.push_back(frame);
    }
  }
  return frames;
}

}  // namespace confute::internal
