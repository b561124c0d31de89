// Follows a stage's script once: makes its choices, and applies its events to a state.

#include <confute/internal/program_layout.h>
#include <confute/internal/trace.h>

#include <algorithm>

#include "absl/functional/function_ref.h"
#include "engine/support/format.h"
#include "gens/stages/plan.h"

namespace confute::internal {
namespace {

using Form = ScriptNode::Form;

// Invalid events are retried, or a long script whose events are often invalid would never finish.
constexpr uint32_t kTriesForAChoice = 20;
constexpr uint32_t kTriesForAnEvent = 200;

enum class OnInvalid : bool { kSkip, kStop };

bool IsChoiceOfEvents(const ScriptNode& node) {
  return node.form == Form::kAnyEvent || node.form == Form::kAlternative;
}

class ScriptWalker {
 public:
  ScriptWalker(const Stage& stage, Source& source, std::any& state, OnInvalid on_invalid)
      : stage_(stage),
        source_(source),
        chooser_(ChooserOf(source)),
        state_(state),
        on_invalid_(on_invalid),
        is_tracing_(on_invalid == OnInvalid::kSkip && IsTracing()) {}

  std::optional<Rejection> Run(std::string_view heading = {}) {
    if (is_tracing_) Trace(kMainThread, Format("{}:", heading.empty() ? stage_.name : heading));
    chooser_.OpenGroup({HashName(stage_.name), kStageType});
    const SpanCloser closer(chooser_);
    const bool is_valid = Visit(*stage_.script, 0);
    if (is_tracing_ && events_ == 0) ExtendTrace(" nothing");
    return is_valid ? std::nullopt : std::optional(rejection_);
  }

 private:
  // Returns false to stop. `label` distinguishes the node from its siblings in the case, and stays
  // the same when their choices are deleted.
  bool Visit(const ScriptNode& node, uint32_t label) {
    switch (node.form) {
      case Form::kSequence:
        for (const SharedScript& child : node.children) {
          if (!Visit(*child, ++label)) return false;
        }
        return true;
      case Form::kRepeat:
        return VisitRepeat(node, label);
      case Form::kEvent:
        if (node.free_fields == 0) return ApplyEvent(node, std::nullopt);
        return Retrying([&](const Chooser::Mark& mark) {
          chooser_.OpenGroup({label, node.kind->type});
          const SpanCloser closer(chooser_);
          return ApplyEvent(node, mark);
        });
      case Form::kAnyEvent:
      case Form::kAlternative:
        return VisitChoice(node, {label, 0});
    }
    return true;
  }

  // A repeated choice among events is tagged like a state machine's steps, to get the same
  // mutations.
  bool VisitRepeat(const ScriptNode& node, uint32_t label) {
    const ScriptNode& body = *node.children.front();
    const bool is_steps = node.count.min == 0 && IsChoiceOfEvents(body);
    ListCursor cursor(chooser_, {label + 1, is_steps ? kStepsType : 0}, node.count);
    while (cursor.Next()) {
      if (!(is_steps ? VisitChoice(body, {0, kCommandType}) : Visit(body, 0))) return false;
    }
    return true;
  }

  bool VisitChoice(const ScriptNode& node, Tag tag) {
    const bool is_any = node.form == Form::kAnyEvent;
    return Retrying([&](const Chooser::Mark& mark) {
      const size_t index = chooser_.OpenAlternative(
          tag, is_any ? stage_.model.events.size() : node.children.size(), /*site=*/0);
      const SpanCloser closer(chooser_);
      if (is_any) return ApplyEvent(stage_.model.events[index], {}, kEveryField, mark);
      const ScriptNode& chosen = *node.children[index];
      return chosen.form == Form::kEvent ? ApplyEvent(chosen, mark) : Visit(chosen, 0);
    });
  }

  // Retries a choice that led to an invalid event, as long as no event has changed the state since.
  bool Retrying(absl::FunctionRef<bool(const Chooser::Mark&)> choose) {
    const Chooser::Mark mark = chooser_.GetMark();
    const uint32_t events_before = events_;
    for (uint32_t tries = 1; !choose(mark); ++tries) {
      if (events_ != events_before || tries == kTriesForAChoice ||
          ++tries_for_event_ >= kTriesForAnEvent || !chooser_.Retry(mark)) {
        return false;
      }
    }
    return true;
  }

  bool ApplyEvent(const ScriptNode& node, const std::optional<Chooser::Mark>& mark) {
    const auto events = stage_.model.events;
    const auto matches = [&](const EventStep& event) { return event.kind == node.kind; };
    return ApplyEvent(*std::find_if(events.begin(), events.end(), matches), node.prototype,
                      node.free_fields, mark);
  }

  // `mark` is where the event's choices begin, if it has any.
  bool ApplyEvent(const EventStep& event, const std::any& prototype, FieldMask free_fields,
                  const std::optional<Chooser::Mark>& mark) {
    std::optional<Printer> printer;
    if (is_tracing_ || chooser_.describing()) printer.emplace();
    const Refusal refusal = event.apply({source_, state_, prototype, free_fields,
                                         stage_.model.rules, printer ? &*printer : nullptr});
    rejection_ = {event.kind, refusal};
    if (refusal.rule != nullptr && on_invalid_ == OnInvalid::kStop) return false;
    if (refusal.rule != nullptr) chooser_.NoteRepeat();
    if (printer) DescribeEvent(printer->text(), mark);
    ++events_;
    tries_for_event_ = 0;
    return true;
  }

  void DescribeEvent(const std::string& event, const std::optional<Chooser::Mark>& mark) {
    if (mark && chooser_.describing()) {
      chooser_.Describe(*mark,
                        {Format(".{}[{}]", stage_.name, events_), rejection_.event->name, event});
    }
    if (!is_tracing_) return;
    Trace(kMainThread, Format("  [{}] {}", events_, event));
    if (rejection_.refusal.rule != nullptr)
      ExtendTrace(Format("  // left out by {}", rejection_.Describe()));
  }

  const Stage& stage_;
  Source& source_;
  Chooser& chooser_;
  std::any& state_;
  OnInvalid on_invalid_;
  bool is_tracing_;
  uint32_t events_ = 0;
  uint32_t tries_for_event_ = 0;
  Rejection rejection_{};
};

}  // namespace

std::string Rejection::Describe() const {
  const std::string rule = *refusal.rule == '\0' ? Format("{}'s precondition", event->name)
                                                 : Format("the rule '{}'", refusal.rule);
  return *refusal.reason == '\0' ? rule : Format("{}: {}", rule, refusal.reason);
}

void DrawStage(const Stage& stage, Source& source, std::any& state, std::string_view heading) {
  ScriptWalker(stage, source, state, OnInvalid::kSkip).Run(heading);
}

std::optional<Rejection> TryStage(const Stage& stage, Source& source, std::any& state) {
  return ScriptWalker(stage, source, state, OnInvalid::kStop).Run();
}

}  // namespace confute::internal
