#include <confute/script.h>

#include <algorithm>

#include "engine/support/format.h"
#include "engine/support/limits.h"
#include "gens/stages/plan.h"

namespace confute {
namespace internal {
namespace {

ScriptNode Parent(ScriptNode::Form form, std::span<const Script> children) {
  ScriptNode node{form};
  double total = 0;
  for (const Script& script : children) {
    const ScriptNode& child = *node.children.emplace_back(NodeOf(script));
    total += child.length;
    node.length = std::max(node.length, form == ScriptNode::Form::kSequence ? total : child.length);
    node.depth = std::max(node.depth, child.depth + 1);
    for (const EventKind* kind : child.kinds) {
      if (std::count(node.kinds.begin(), node.kinds.end(), kind) == 0) node.kinds.push_back(kind);
    }
  }
  return node;
}

SharedScript Share(ScriptNode node) { return std::make_shared<const ScriptNode>(std::move(node)); }

}  // namespace

SharedScript EventNode(const EventKind& kind, std::any prototype, FieldMask free_fields) {
  return Share({.form = ScriptNode::Form::kEvent,
                .kind = &kind,
                .prototype = std::move(prototype),
                .free_fields = kind.fields.empty() ? 0 : free_fields,
                .kinds = {&kind}});
}

std::string FormatCount(double count) {
  if (count >= 1e15) return Format("about {:.0e}", std::min(count, 1e308));
  std::string digits = Format("{:.0f}", count);
  for (size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
  return digits;
}

std::string CheckLimits(const ScriptNode& script) {
  if (script.length > kMaxScriptEvents) {
    return Format("it would expand to {} events, and the limit is {}", FormatCount(script.length),
                  FormatCount(kMaxScriptEvents));
  }
  if (script.depth > kMaxScriptDepth)
    return Format("it is nested {} deep, and the limit is {}", script.depth, kMaxScriptDepth);
  return "";
}

}  // namespace internal

namespace script {

using internal::Parent;
using internal::ReportMisuse;
using internal::Share;
using Form = internal::ScriptNode::Form;

Script::Script() : node_(Share({Form::kSequence})) {}

Script::Script(std::initializer_list<Script> parts) : Script(std::vector(parts)) {}

Script::Script(const std::vector<Script>& parts)
    : node_(parts.size() == 1 ? parts.front().node_ : Share(Parent(Form::kSequence, parts))) {}

Script AnyEvent() { return Script(Share({Form::kAnyEvent})); }

Script OneOf(const std::vector<Script>& alternatives) {
  if (alternatives.empty()) ReportMisuse("script::OneOf: there are no alternatives");
  return Script(Share(Parent(Form::kAlternative, alternatives)));
}

Script Maybe(const Script& script) { return OneOf({Script(), script}); }

Script Repeat(size_t count, const Script& script) { return Repeat(count, count, script); }

Script Repeat(size_t min_count, size_t max_count, const Script& script) {
  if (min_count > max_count) {
    ReportMisuse(internal::Format("script::Repeat: min_count ({}) is above max_count ({})",
                                  min_count, max_count));
  }
  internal::ScriptNode node = Parent(Form::kRepeat, {&script, 1});
  node.count = {min_count, max_count};
  node.length *= static_cast<double>(std::max<size_t>(max_count, 1));
  return Script(Share(std::move(node)));
}

}  // namespace script
}  // namespace confute
