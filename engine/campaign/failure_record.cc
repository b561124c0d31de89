#include "engine/campaign/failure_record.h"

#include <iomanip>
#include <sstream>

namespace confute::internal {
namespace {

constexpr std::string_view kRecordHeading = "confute-failure-1";

// Finds the value of an enum by its name, which stays the same in later releases.
FailureKind KindNamed(std::string_view name) {
  for (uint8_t kind = 0; kind < static_cast<uint8_t>(FailureKind::kMisuse); ++kind) {
    if (NameOf(FailureKind{kind}) == name) return FailureKind{kind};
  }
  return FailureKind::kExit;
}

}  // namespace

std::string SerializeRecord(const FailureRecord& record) {
  const Failure& failure = record.failure;
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << kRecordHeading << '\n'
      << std::quoted(record.file) << '\n'
      << std::quoted(NameOf(failure.kind)) << ' ' << std::quoted(failure.id) << ' '
      << std::quoted(failure.location) << '\n'
      << std::quoted(failure.message) << '\n'
      << static_cast<int>(failure.access.type) << ' ' << failure.access.size << ' '
      << failure.access.address.has_value() << ' ' << failure.access.address.value_or(0) << '\n';
  for (const Frame& frame : failure.stack)
    out << std::quoted(frame.function) << ' ' << std::quoted(frame.file) << ' ' << frame.line
        << '\n';
  return out.str();
}

std::optional<FailureRecord> ParseRecord(std::string_view text) {
  std::istringstream in{std::string(text)};
  FailureRecord record;
  Failure& failure = record.failure;
  std::string heading;
  std::string kind;
  unsigned type = 0;
  bool has_address = false;
  uintptr_t address = 0;
  in >> heading >> std::quoted(record.file) >> std::quoted(kind) >> std::quoted(failure.id) >>
      std::quoted(failure.location) >> std::quoted(failure.message) >> type >>
      failure.access.size >> has_address >> address;
  if (!in || heading != kRecordHeading || type > static_cast<unsigned>(BadAccess::Type::kJump))
    return std::nullopt;
  failure.kind = KindNamed(kind);
  failure.id_of_line = failure.id;
  if (has_address) {
    failure.access.type = static_cast<BadAccess::Type>(type);
    failure.access.address = address;
  }
  for (Frame frame; in >> std::quoted(frame.function) >> std::quoted(frame.file) >> frame.line;)
    failure.stack.push_back(frame);
  return record;
}

}  // namespace confute::internal
