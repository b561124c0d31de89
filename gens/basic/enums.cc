#include <confute/gen/enums.h>
#include <confute/internal/enumerators.h>

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "engine/support/format.h"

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

// Returns an empty name for a value that is printed as a number.
std::string_view EnumeratorName(std::string_view value) {
  const std::string_view name = value.substr(value.find_last_of(":)-'") + 1);
  return name.empty() || absl::ascii_isdigit(name.front()) ? "" : name;
}

}  // namespace

std::string_view NameOfOnlyValue(const char* signature) {
  return EnumeratorName(SplitValues(signature).front());
}

const Enumerators& ReadEnumerators(const char* signature, EnumCandidates candidates) {
  auto& [view, named] = *new std::pair<Enumerators, std::vector<Enumerator>>;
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

int64_t DrawEnumerator(Chooser& chooser, Tag tag, const Enumerators& all, std::string_view type) {
  if (all.count == 0) {
    ReportMisuse(
        Format("{} has no enumerator from {} to {}, nor at a single bit; list its values with "
               "gen::Elements",
               type, kLowestEnumerator, (1 << kEnumeratorBits) - 1));
  }
  return all.first[chooser.Index(tag, all.count)].value;
}

bool InvertEnumerator(int64_t value, const Enumerators& all, ChoiceList& out) {
  const Enumerator* found = std::find_if(
      all.begin(), all.end(), [&](const Enumerator& known) { return known.value == value; });
  return found != all.end() && out.Integer(found - all.begin());
}

std::vector<Enumerator> JoinEnumerators(const Enumerators& found,
                                        const std::vector<int64_t>& added) {
  std::vector<Enumerator> all(found.begin(), found.end());
  for (const int64_t value : added) {
    const auto is_same = [&](const Enumerator& known) { return known.value == value; };
    if (std::none_of(all.begin(), all.end(), is_same)) all.push_back({"", value});
  }
  return all;
}

void CheckSignBitIsUnnamed(const char* signature, std::string_view type) {
  const std::string_view name = NameOfOnlyValue(signature);
  if (name.empty()) return;
  ReportMisuse(Format("gen::Flags: {}::{} is the sign bit; list the flags, as in Flags({{a, b}})",
                      type, name));
}

FlagSet::FlagSet(const Enumerators& all, std::string_view type) {
  for (const Enumerator& known : all) {
    if (const auto bits = static_cast<uint64_t>(known.value); std::has_single_bit(bits)) {
      flags_.push_back(bits);
    }
  }
  if (flags_.empty()) ReportMisuse(Format("gen::Flags: no enumerator of {} is one bit", type));
}

uint64_t FlagSet::Draw(Chooser& chooser, Tag tag) const {
  chooser.OpenGroup(tag);
  const SpanCloser closer(chooser);
  uint64_t value = 0;
  for (const uint64_t flag : flags_) value |= flag * chooser.Unsigned({}, 0, 1);
  return value;
}

bool FlagSet::Invert(uint64_t value, ChoiceList& out) const {
  uint64_t made = 0;
  for (const uint64_t flag : flags_) {
    const bool is_set = (value & flag) == flag;
    out.Integer(is_set ? 1 : 0);
    if (is_set) made |= flag;
  }
  return made == value;
}

}  // namespace confute::internal
