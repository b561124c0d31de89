#include "engine/report/fuzzer_log.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "engine/support/escape.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/random.h"

namespace confute::internal {
namespace {

// ClusterFuzz and libFuzzer look for these anywhere in a line. A `|` goes before the byte to
// escape.
constexpr std::string_view kReportPhrases[] = {
    "|: ", "failed|:", "FAILED|:", "FAILURE|:", "ERROR|:", "SUMMARY|:", "TOKEN|:", ".go|:",
    "Test| unit", "Saniti|zer", "KA|SAN", "OnNo|Memory", "fault| addr", "of| size", "GPU| process",
    "signal| is", "Trusted| App", "FATAL| EXCEPTION", "Allocation| failed", "assertion| ",
    "Linux| Kernel", "Out of| memory", ".p|y\"", ".p|y\\\"", "OutOf|Memory",
    "out of| memory:", "limit| ex", "rust|_", "memory| allocation has", "invalid| size",
    "out of memory| trying", "wyche|proof", "BUCKET|_ID", "Exception|Code", "Stack| overflow",
    // Python takes these three for line ends.
    "|\xC2\x85", "|\xE2\x80\xA8", "|\xE2\x80\xA9"};

constexpr size_t kHashLetters = 10;
constexpr size_t kMaxConditionSize = 55;

}  // namespace

std::string ForFuzzerLog(std::string_view text) {
  std::string escaped(text);
  for (const std::string_view phrase : kReportPhrases) {
    const std::string_view before = phrase.substr(0, phrase.find('|'));
    const std::string_view after = phrase.substr(before.size() + 1);
    absl::StrReplaceAll(
        {{Format("{}{}", before, after),
          Format("{}\\{:03o}{}", before, static_cast<uint8_t>(after.front()), after.substr(1))}},
        &escaped);
  }
  return escaped;
}

std::string MessageForFuzzerLog(std::string_view message) {
  // Many more phrases count at the start of a line, after any spaces.
  return absl::StrReplaceAll(ForFuzzerLog(message), {{"\n", "\n| "}});
}

// "FuzzerHash=" makes ClusterFuzz compare states exactly. The hash is in letters, because runs of
// digits are masked. The line is relative to the property, or a check that an edit above it has
// moved would count as fixed.
std::string CrashStateLine(const Property& property, const RawFailure& failure) {
  if (failure.kind != FailureKind::kCheck) return "";
  const std::string_view file = failure.file.view();
  const int line = file == property.file ? failure.line - property.line : 0;
  uint64_t hash = HashBytes(Format("{} {} {}", BaseName(file), line, failure.cause.view()));
  std::string letters;
  for (; letters.size() < kHashLetters; hash /= 26) letters += static_cast<char>('a' + hash % 26);
  std::string condition(failure.cause.view().substr(0, kMaxConditionSize));
  std::replace(condition.begin(), condition.end(), '\n', ' ');
  return Format("ASSERTION FAILED: FuzzerHash={} {}\n", letters,
                ForTerminal(ForFuzzerLog(condition)));
}

}  // namespace confute::internal
