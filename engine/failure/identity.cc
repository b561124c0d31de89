#include "engine/failure/identity.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "engine/observe/coverage.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

// A function that branches on more lines than this does its own checks.
constexpr size_t kMaxBranchingLinesOfHelper = 4;
// A helper's own variable is declared at most this far above its use.
constexpr int kMaxLinesOfHelper = 15;

// A function named like this fails on behalf of its callers, each of which is a bug of its own.
bool IsFailureHelper(const Frame& frame) {
  constexpr std::string_view kWords[] = {"abort", "assert",    "check",      "die",
                                         "error", "fail",      "fatal",      "panic",
                                         "throw", "terminate", "unreachable"};
  if (frame.function.find("::ConfuteBody") != std::string::npos) return false;
  std::string name = absl::AsciiStrToLower(frame.Name());
  name.erase(0, name.rfind(':') + 1);
  return absl::c_any_of(
      kWords, [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

// The stack can overflow in any function of a cycle, or in one that the cycle calls, so name the
// cycle by the first in alphabetical order of the frames that repeat.
template <class NameOfFrame>
std::optional<std::string> NameOfCycle(const std::vector<Frame>& stack, NameOfFrame name_of) {
  std::map<std::string, int> counts;
  for (const Frame& frame : stack) ++counts[std::invoke(name_of, frame)];
  for (const auto& [name, count] : counts) {
    if (count >= 3 && !name.empty()) return name;
  }
  return std::nullopt;
}

// Counts the lines of the frame's function that a branch leads to. It stops just past the limit.
size_t CountBranchingLines(const Frame& frame) {
  const EdgeSet edges = EdgesOfFunctionAt(frame.address);
  if (edges.empty()) return kMaxBranchingLinesOfHelper;
  std::set<int> lines;
  for (const uint32_t edge : std::span(edges).subspan(1)) {
    for (const Frame& other : Symbolize(EdgeAddress(edge))) {
      if (other.function == frame.function) lines.insert(other.line);
    }
    if (lines.size() > kMaxBranchingLinesOfHelper) break;
  }
  return lines.size();
}

// If the innermost frame is a helper with few branches, the bug is probably in its caller, so this
// returns the calling line. If the helper has no branches, the same goes for its caller in turn.
std::string CallersOfHelper(const std::vector<Frame>& stack) {
  std::string callers;
  size_t limit = kMaxBranchingLinesOfHelper;
  for (auto frame = stack.begin(); frame != stack.end() && frame->line != 0; limit = 0) {
    const size_t branching_lines = CountBranchingLines(*frame);
    if (branching_lines > limit) break;
    // The depth of a recursion makes no difference.
    frame = std::find_if(stack.rbegin(), stack.rend(), [&](const Frame& outer) {
              return outer.function == frame->function;
            }).base();
    if (frame != stack.end()) callers += " " + frame->Location();
    if (branching_lines > 0) break;
  }
  return callers;
}

// Whether the failing function declared or allocated the memory itself. Its callers are then not to
// blame.
bool OwnsItsMemory(const Failure& failure) {
  const Frame& frame = failure.stack.front();
  const BadAccess& access = failure.access;
  if (access.region == BadAccess::Region::kGlobal) return true;
  if (access.region == BadAccess::Region::kStack) {
    return !failure.allocated.empty() && frame.line >= access.declaring_line &&
           frame.line - access.declaring_line <= kMaxLinesOfHelper &&
           failure.allocated.back().function == Symbolize(frame.address).back().function;
  }
  return absl::c_any_of(failure.allocated,
                        [&](const Frame& other) { return other.function == frame.function; });
}

// The part of a failure's identity that lies outside the failing line.
std::string CallersKey(const Failure& failure) {
  switch (failure.kind) {
    case FailureKind::kAbort:
    case FailureKind::kException:
    case FailureKind::kExit: {
      const auto caller = absl::c_find_if_not(failure.stack, IsFailureHelper);
      return caller == failure.stack.end() ? "" : caller->Location();
    }
    case FailureKind::kAddressSanitizer:
    case FailureKind::kOutOfMemory:
    case FailureKind::kSignal:
    case FailureKind::kUndefinedSanitizer:
      return failure.stack.empty() || OwnsItsMemory(failure) ? "" : CallersOfHelper(failure.stack);
    default:
      return "";
  }
}

std::string PlaceKey(const Failure& failure) {
  switch (failure.kind) {
    // It is chance where such a run is stopped, and which of several stuck threads reports.
    case FailureKind::kTimeout:
    case FailureKind::kDeadlock:
    case FailureKind::kLivelock:
      return "";
    case FailureKind::kStackOverflow:
      return NameOfCycle(failure.stack, &Frame::function).value_or("");
    case FailureKind::kDataRace: {
      // Either access may come first.
      const std::string other = failure.earlier.empty() ? "" : failure.earlier.front().Location();
      return Format("{} {}", std::min(failure.location, other), std::max(failure.location, other));
    }
    case FailureKind::kAddressSanitizer:
    case FailureKind::kUseAfterFree:
      return Format("{} {} {}", failure.location, static_cast<int>(failure.access.type),
                    failure.freed.empty() ? "" : failure.freed.front().Location());
    default:
      return failure.location;
  }
}

std::string Locate(const RawFailure& raw, const std::vector<Frame>& stack) {
  const std::string_view file = raw.file.view();
  if (!file.empty() && (stack.empty() || !IsSystemFile(file))) {
    return Format("{}:{}", BaseName(file), raw.line);
  }
  if (raw.kind == FailureKind::kStackOverflow) {
    if (const auto cycle = NameOfCycle(stack, &Frame::Location)) return *cycle;
  }
  return stack.empty() ? "" : stack.front().Location();
}

std::string IdOf(const RawFailure& raw, std::string_view key) {
  return Format("{:012x}",
                HashBytes(key, HashBytes(raw.cause.view(), HashBytes(NameOf(raw.kind)))) >> 16);
}

}  // namespace

Failure Identify(const RawFailure& raw, const LoopWatch* watch) {
  Failure failure;
  failure.kind = raw.kind;
  failure.message = raw.message.view();
  failure.stack =
      raw.kind == FailureKind::kDataRace ? UserOrLibraryFrames(raw.stack) : UserFrames(raw.stack);
  failure.location = Locate(raw, failure.stack);
  failure.access = raw.access;
  failure.allocated = UserFrames(raw.allocated);
  failure.freed = UserFrames(raw.freed);
  failure.earlier = UserOrLibraryFrames(raw.earlier);
  if (!failure.earlier.empty()) failure.message += " at " + failure.earlier.front().Location();
  // If no loop was running, memory ran out inside one allocation, and the stack gives its place.
  if (watch == nullptr || (raw.kind == FailureKind::kOutOfMemory && watch->SawNoProgress())) {
    const std::string place = PlaceKey(failure);
    failure.id_of_line = IdOf(raw, place);
    failure.id = IdOf(raw, place + CallersKey(failure));
    return failure;
  }
  const std::string loop = watch->FunctionOfLoop(raw.stack);
  const auto frame = absl::c_find_if(failure.stack, [&](auto& f) { return f.function == loop; });
  if (frame != failure.stack.end()) failure.location = frame->Location();
  failure.id = failure.id_of_line = IdOf(raw, loop);
  return failure;
}

}  // namespace confute::internal
