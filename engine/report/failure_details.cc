#include "engine/report/failure_details.h"

#include <tuple>

#include "absl/algorithm/container.h"
#include "engine/failure/bad_access.h"
#include "engine/failure/source_files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr int kLinesOfContext = 2;
constexpr size_t kMaxSourceLineBytes = 400;
// No process may map the addresses below this.
constexpr uintptr_t kNearNull = 65536;

std::string FormatBlock(const BadAccess& access) {
  const std::string size = Count(access.block_size, "byte");
  if (access.region == BadAccess::Region::kHeap)
    return Format("a {}heap block of {}", access.is_freed ? "freed " : "", size);
  const std::string_view name = access.variable.view();
  return Format("{} {} variable{}{} of {}", name.empty() ? "a" : "the", NameOf(access.region),
                name.empty() ? "" : " ", name, size);
}

std::string FormatPlace(const BadAccess& access) {
  if (access.region == BadAccess::Region::kUnknown)
    return *access.address < kNearNull ? Format("at address {:#x}", *access.address) : "";
  const std::string block = FormatBlock(access);
  const std::string distance = Count(access.Distance(), "byte");
  if (access.Offset() < 0) return Format("{} before {}", distance, block);
  if (access.Offset() < static_cast<int64_t>(access.block_size))
    return Format("at offset {} of {}", access.Offset(), block);
  return Format("{} past the end of {}", distance, block);
}

std::string FormatAccess(const Failure& failure) {
  const BadAccess access = WithGlobal(failure.access);
  if (!access.address) return "";
  const std::string place = FormatPlace(access);
  if (access.type == BadAccess::Type::kUnknown)
    return place.empty() ? "" : Format("The address is {}.\n", place);
  const std::string what = Format("A {}{}", NameOf(access.type),
                                  access.size == 0 ? "" : " of " + Count(access.size, "byte"));
  if (place.empty()) return what + ".\n";
  return Format("{}, {}{}.\n", what, access.size > 1 ? "whose first bad byte is " : "", place);
}

}  // namespace

std::string_view NameOf(BadAccess::Type type) {
  constexpr std::string_view kNames[] = {"", "read", "write", "jump"};
  return kNames[static_cast<size_t>(type)];
}

std::string_view NameOf(BadAccess::Region region) {
  constexpr std::string_view kNames[] = {"", "heap", "stack", "global"};
  return kNames[static_cast<size_t>(region)];
}

Severity SeverityOf(const Failure& failure) {
  const BadAccess& access = failure.access;
  const bool is_near_null = access.address && *access.address < kNearNull;
  if (access.type == BadAccess::Type::kWrite)
    return is_near_null ? Severity{"medium", "a write near null"} : Severity{"high", "a bad write"};
  if (access.type == BadAccess::Type::kJump)
    return is_near_null ? Severity{"medium", "a jump near null"} : Severity{"high", "a bad jump"};
  if (access.type == BadAccess::Type::kRead) return {"low", "a bad read"};
  if (failure.kind == FailureKind::kDataRace) return {"medium", "a data race"};
  if (failure.kind == FailureKind::kAddressSanitizer || failure.kind == FailureKind::kUseAfterFree)
    return {"medium", "a misuse of the allocator or of a size"};
  if (failure.kind == FailureKind::kSignal && failure.message.ends_with("(SIGSEGV)"))
    return {"medium", "a bad access, which may be a write"};
  return {"low", "no bad access was seen"};
}

bool IsMoreSevere(const Failure& a, const Failure& b) {
  const auto rank = [](const Failure& failure) {
    const std::string_view level = SeverityOf(failure).level;
    return std::tuple(level == "high", level == "medium", failure.kind != FailureKind::kCheck);
  };
  return rank(a) > rank(b);
}

std::string FormatAccessAndSeverity(const Failure& failure) {
  if (failure.kind == FailureKind::kCheck) return "";
  const auto [level, reason] = SeverityOf(failure);
  return Format("{}Severity: {} ({})\n", FormatAccess(failure), level, reason);
}

std::vector<SourceLine> SourceAround(const Failure& failure) {
  const auto frame = absl::c_find_if(
      failure.stack, [&](const Frame& each) { return each.Location() == failure.location; });
  if (frame == failure.stack.end()) return {};
  const std::vector<std::string> source = ReadSource(frame->file);
  const int last = std::min(frame->line + kLinesOfContext, static_cast<int>(source.size()));
  std::vector<SourceLine> lines;
  for (int number = std::max(1, frame->line - kLinesOfContext); number <= last; ++number) {
    if (source[number - 1].size() > kMaxSourceLineBytes) return {};
    lines.push_back({number, source[number - 1], number == frame->line});
  }
  return lines;
}

std::string FormatSource(const std::vector<SourceLine>& lines) {
  std::string text;
  for (const SourceLine& line : lines) {
    text += Format("  {} {:>{}} |{}{}\n", line.is_failing ? '>' : ' ', line.number,
                   fmt::format_int(lines.back().number).size(), line.text.empty() ? "" : " ",
                   line.text);
  }
  return text;
}

}  // namespace confute::internal
