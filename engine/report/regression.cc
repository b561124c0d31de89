#include "engine/report/regression.h"

#include "engine/support/format.h"
#include "engine/support/limits.h"

namespace confute::internal {
namespace {

std::string DraftFromValues(const Property& property, const PrintedCase& printed) {
  if (property.draws_in_body) return "";
  std::string draft = Format("CONFUTE_REGRESSION({}", property.name);
  size_t count = 0;
  for (const PrintedValue& value : printed.values) {
    if (value.node >= printed.tree.size() || printed.tree.Parent(value.node) != kNoNode) continue;
    if (value.code.empty()) return "";
    draft += value.name.empty() ? ", " + value.code : Format(", /*{}=*/{}", value.name, value.code);
    ++count;
  }
  // A generator may have failed before it had a value.
  return count == printed.tree.Children(kNoNode).size() ? draft + ");" : "";
}

}  // namespace

std::string DraftRegression(const Property& property, const Bug& bug) {
  // An adopted harness has no property to paste it after.
  if (property.codec == Codec::kProvider) return "";
  if (!bug.is_reproducible || !bug.failed_regression.empty()) return "";
  std::string draft = DraftFromValues(property, bug.shrunk);
  if (!draft.empty() && draft.size() <= kMaxPrintedBytes) return draft;
  if (4 * bug.input.size() > kMaxPrintedBytes) return "";
  draft = Format("CONFUTE_REGRESSION_INPUT({}, \"", property.name);
  for (const char byte : bug.input) draft += Format("\\x{:02x}", static_cast<uint8_t>(byte));
  return draft + "\");";
}

}  // namespace confute::internal
