#include <confute/internal/enumerators.h>

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"

namespace confute::internal {
namespace {

// Compilers end the signature with "= <a, b>]" or "= {a, b}]".
std::vector<std::string_view> SplitValues(std::string_view signature) {
  const std::string_view list = signature.substr(signature.find("= ") + 3);
  std::vector<std::string_view> values;
  int depth = 0;
  for (size_t start = 0, at = 0; depth >= 0 && at < list.size(); ++at) {
    if (std::string_view("<({").find(list[at]) != list.npos) ++depth;
    if (std::string_view(">)}").find(list[at]) != list.npos) --depth;
    if (depth > 0 || (depth == 0 && list[at] != ',')) continue;
    values.push_back(list.substr(start, at - start));
    start = at + 2;
  }
  return values;
}

// Empty for a number.
std::string_view EnumeratorName(std::string_view value) {
  const std::string_view name = value.substr(value.find_last_of(":)-'") + 1);
  return name.empty() || absl::ascii_isdigit(name.front()) ? "" : name;
}

}  // namespace

std::string_view NameOfOnlyValue(const char* signature) {
  return EnumeratorName(SplitValues(signature).front());
}

const Enumerators& ReadEnumerators(const char* signature, EnumCandidates candidates) {
  struct Owner {
    Enumerators view;
    std::vector<Enumerator> named;
  };
  auto& [view, named] = *new Owner;
  const std::vector<std::string_view> values = SplitValues(signature);
  for (size_t i = 0; i < values.size(); ++i) {
    const std::string_view name = EnumeratorName(values[i]);
    if (!name.empty()) named.push_back({name, candidates[i]});
  }
  const auto negatives = std::stable_partition(named.begin(), named.end(), [](Enumerator known) {
    return known.value >= 0 || known.value < kLowestEnumerator;
  });
  std::reverse(negatives, named.end());
  return view = {named.data(), named.size()};
}

}  // namespace confute::internal
