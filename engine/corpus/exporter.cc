#include "engine/corpus/exporter.h"

#include "absl/strings/ascii.h"
#include "engine/corpus/results.h"
#include "engine/corpus/text_case.h"
#include "engine/corpus/text_numbers.h"
#include "engine/support/error.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxCommentBytes = 60;

Literal LiteralOf(const LabelledCase& drawn, NodeId id) {
  const Node& node = drawn.tree()[id];
  if (node.kind == Kind::kString) return {std::string(drawn.tree().TextOf(id)), true};
  if (node.kind == Kind::kInteger && node.hi == 1 && drawn.TypeOf(id) == "bool")
    return {node.value == 0 ? "false" : "true"};
  if (node.Has(kCharacters) && node.value < 128 &&
      absl::ascii_isprint(static_cast<uint8_t>(node.value))) {
    return {{'\'', static_cast<char>(node.value), '\''}};
  }
  return {SpellNumber(node, node.value)};
}

Entry::Form FormOfSpan(const LabelledCase& drawn, NodeId id) {
  const Node& node = drawn.tree()[id];
  if (node.kind == Kind::kGroup) return Entry::Form::kGroup;
  if (node.kind == Kind::kList) return Entry::Form::kList;
  if (node.kind == Kind::kElement) return Entry::Form::kItem;
  return drawn.IsOptional(id) ? Entry::Form::kOptional : Entry::Form::kOption;
}

std::optional<Literal> ResultToName(const LabelledCase& drawn, NodeId id) {
  // A span with no type is a generator that failed, so its result after a fix is unknown.
  const Node& node = drawn.tree()[id];
  if (node.IsSpan() && node.kind != Kind::kElement && drawn.TypeOf(id).empty() &&
      !drawn.IsInsideValue(id)) {
    return Literal{std::string(kAnyResult)};
  }
  return IsSpelledOut(drawn, id) ? std::nullopt : ResultOf(drawn, id);
}

Entry ToEntry(const LabelledCase& drawn, NodeId id, bool names_results) {
  const Node& node = drawn.tree()[id];
  const std::string_view printed = drawn.TextOf(id);
  Entry entry;
  entry.label = drawn.LabelOf(id);
  if (names_results || !HasEvidentType(drawn, id)) entry.identity = IdentityOf(drawn, id);
  if (names_results) entry.result = ResultToName(drawn, id);
  if (!node.IsSpan()) {
    entry.form = Entry::Form::kLiteral;
    entry.literal = LiteralOf(drawn, id);
    entry.range = drawn.RangeOf(id);
    return entry;
  }
  entry.index = node.value;
  if (node.IsListed()) {
    entry.form = Entry::Form::kListed;
    if (!printed.empty()) entry.literal = ToLiteral(names_results ? StableText(printed) : printed);
    return entry;
  }
  for (const NodeId child : drawn.StoredChildren(id))
    entry.children.push_back(ToEntry(drawn, child, names_results));
  entry.form = FormOfSpan(drawn, id);
  // The content may lie past the limit on depth, and then has no stored node.
  if (entry.form == Entry::Form::kOptional) entry.children.resize(entry.index);
  const bool is_explained = !entry.children.empty() && !entry.children.front().label.empty();
  if (!is_explained && printed.size() <= kMaxCommentBytes) entry.comment = printed;

  // A generator that only passes on one draw, as gen::Map does, needs no braces of its own.
  if (entry.form != Entry::Form::kGroup || entry.children.size() != 1 || is_explained ||
      entry.children.front().form == Entry::Form::kGroup ||
      (!entry.identity.empty() && !entry.children.front().identity.empty())) {
    return entry;
  }
  Entry inner = std::move(entry.children.front());
  inner.label = std::move(entry.label);
  if (!entry.identity.empty()) inner.identity = std::move(entry.identity);
  if (entry.result) inner.result = std::move(entry.result);
  if (!inner.literal || FormatLiteral(*inner.literal) != printed) inner.comment = entry.comment;
  return inner;
}

Entry ToRoot(const LabelledCase& drawn, bool names_results) {
  if (drawn.tree().size() >= kMaxNodes)
    throw Error(Format("its case is over the limit of {} choices", kMaxNodes));
  Entry root;
  for (const NodeId id : drawn.StoredChildren(kNoNode))
    root.children.push_back(ToEntry(drawn, id, names_results));
  if (const std::string& schedule = drawn.tree().content().schedule; !schedule.empty()) {
    Entry& entry = root.children.emplace_back();
    entry.form = Entry::Form::kLiteral;
    entry.label = kScheduleLabel;
    entry.literal = {schedule, true};
  }
  return root;
}

}  // namespace

std::string ExportInput(Runner& runner, std::string_view input, const RunOptions& run) {
  const Outcome outcome = runner.RunInput(input, run);
  ThrowIfMisuse(outcome);
  Entry root = ToRoot(LabelledCase(outcome), /*names_results=*/false);
  root.comment =
      Format("{} of {}", outcome.verdict == Verdict::kRejected ? kRejectedHeading : "a case",
             runner.property().name);
  return FormatTextCase(root);
}

std::string ExportInline(const LabelledCase& drawn) {
  return FormatInlineCase(ToRoot(drawn, /*names_results=*/true));
}

}  // namespace confute::internal
