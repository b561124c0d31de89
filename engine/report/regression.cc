#include "engine/report/regression.h"

#include "engine/corpus/exporter.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxDraftBytes = 8000;
// Every choice takes some of the text, so there is no need to write out a case with more.
constexpr size_t kMaxDraftNodes = 4 * kMaxDraftBytes;

}  // namespace

std::string DraftRegression(const Property& property, const Bug& bug) {
  // A property that no macro defined, such as an adopted harness, has no place to paste it.
  if (property.line == 0) return "";
  if (!bug.is_reproducible || !bug.failed_regression.empty()) return "";
  if (bug.shrunk.tree.size() > kMaxDraftNodes) return "";
  const std::string text = ExportInline({bug.shrunk.tree, bug.shrunk.values});
  if (text.size() > kMaxDraftBytes) return "";
  std::string delimiter;
  for (int i = 1; text.find(Format("){}\"", delimiter)) != text.npos; ++i)
    delimiter = Format("x{}", i);
  return Format("CONFUTE_REGRESSION_CASE({0}, R\"{1}({2}){1}\");", property.name, delimiter, text);
}

}  // namespace confute::internal
