// Confirms each failure of an adopted harness by running the encoded bytes.
//
// Such a harness can see more than its choices: the size of its input, and the bytes themselves. So
// a failure counts only if it came from the very bytes that its recorded case encodes to. A file
// written from that case then fails in the harness's original build too.

#include <algorithm>
#include <list>

#include "engine/choice/floats.h"
#include "engine/choice/integers.h"
#include "engine/features/adopted/adopted.h"
#include "engine/features/adopted/provider_codec.h"
#include "engine/features/adopted/provider_text.h"
#include "engine/support/literals.h"

namespace confute::internal {
namespace {

// Writing out values that were missing can change remaining_bytes(), and so what is read next.
constexpr int kMaxRewrites = 3;

void AppendRawPart(Outcome& outcome, Placement placement, std::string_view bytes, bool describe) {
  Case& recorded = outcome.recorded;
  if (describe) {
    outcome.values.push_back({CaseView(recorded).size(), std::string(NameOfRawPart(placement)),
                              std::string(kRawPartType), QuoteBytes(bytes)});
  }
  recorded.StoreText(recorded.nodes.emplace_back(RawPartNode(placement)), Alphabet::All(), bytes);
}

// A blank keeps the bounds of the choice that it replaced, so it can be drawn without the harness.
Case FillBlanks(CaseView edited, const ReplayOptions& replay) {
  Case script(edited);
  RandomSupplier random(replay.seed, replay.style);
  std::list<std::string> texts;  // The supplier may copy an earlier one.
  for (Node& node : script.nodes) {
    const Placement placement = PlacementOf(node);
    if (node.kind != Kind::kBlank || placement == Placement::kUnknown) continue;
    const bool is_random = static_cast<Fill>(node.value) == Fill::kRandom;
    if (placement >= Placement::kEscaped) {
      node.kind = Kind::kString;
      std::string text;
      if (is_random) {
        std::string& room = texts.emplace_back(std::min<size_t>(node.hi, kMaxPaddedRead), '\0');
        text = room.substr(0, random.ChooseString(node, Alphabet::All(), room));
      }
      text.resize(std::max<size_t>(text.size(), node.lo));
      script.StoreText(node, Alphabet::All(), text);
      continue;
    }
    node.kind = placement == Placement::kFloat   ? Kind::kFloat
                : placement == Placement::kIndex ? Kind::kAlternative
                                                 : Kind::kInteger;
    if (!is_random || !random.Choose(node))
      node.value = node.kind == Kind::kFloat ? FloatOrigin(node) : IntegerOrigin(node);
  }
  return script;
}

// Whether the same calls got the same values. Floats may differ, since the provider cannot make
// every float.
bool MatchesScript(CaseView recorded, CaseView script) {
  const auto is_same = [&](const Node& got, const Node& wanted) {
    if (got.kind != wanted.kind || got.tag.label != wanted.tag.label) return false;
    if (got.kind == Kind::kString) return recorded.TextOf(got) == script.TextOf(wanted);
    return got.kind == Kind::kFloat ? SameDomain(got, wanted) : got.value == wanted.value;
  };
  return std::equal(recorded.nodes.begin(), recorded.nodes.end(), script.nodes.begin(),
                    script.nodes.end(), is_same);
}

bool IsSingleRawPart(CaseView script, Placement placement) {
  return script.size() == 1 && PlacementOf(script[0]) == placement;
}

// A rehearsal is a run that takes its values from choices, while the harness's buffer is only a
// guess. See provider_recorder.h.
class ByteVerifyingRunner final : public RunnerWrapper {
 public:
  using RunnerWrapper::RunnerWrapper;

  Outcome Run(const RunnerInput& input, const RunOptions& options) override {
    options_ = options;
    const auto* script = std::get_if<EditedCase>(&input);
    return script != nullptr ? RunEdited(script->view, script->replay)
                             : RunGivenInput(std::get<std::string_view>(input), options);
  }
  void Start(const Batch& batch, const RunOptions& options) override {
    inner().Start(batch, options_ = options);
  }
  Outcome Finish() override;

 private:
  Outcome RunEdited(CaseView edited, const ReplayOptions& replay);
  Outcome RunGivenInput(std::string_view input, const RunOptions& options);
  Outcome RunBytes(std::string_view input, const RunOptions& options);
  Outcome RunBytes(std::string_view input) { return RunBytes(input, Unbounded()); }
  Outcome RunAsBytes(const Outcome& rehearsal);
  bool Stabilize(Outcome& outcome, std::string input);

  RunOptions Unbounded() const {
    RunOptions options = options_;
    options.bounded = false;
    return options;
  }

  RunOptions options_;
};

Outcome ByteVerifyingRunner::RunBytes(std::string_view input, const RunOptions& options) {
  Outcome outcome = inner().RunInput(input, options);
  // A run that crashed had no chance to record what it left.
  const std::string_view unread = outcome.input.UnreadOf(input);
  if (!unread.empty() && outcome.failed())
    AppendRawPart(outcome, Placement::kUnread, unread, options.describe);
  return outcome;
}

// Encodes and reruns a failing case until its bytes stop changing. Returns whether it still fails
// then.
bool ByteVerifyingRunner::Stabilize(Outcome& outcome, std::string input) {
  for (int rewrites = 0; outcome.failed(); ++rewrites) {
    std::string encoded = ProviderCodec().Encode(outcome.recorded);
    if (encoded == input) return true;
    if (rewrites == kMaxRewrites || encoded.size() > kMaxInputBytes) break;
    input = std::move(encoded);
    outcome = RunBytes(input);
  }
  return false;
}

Outcome ByteVerifyingRunner::RunAsBytes(const Outcome& rehearsal) {
  const size_t rehearsed_size = rehearsal.input.size;
  std::string input = ProviderCodec().Encode(rehearsal.recorded);
  Outcome outcome = RunBytes(input);
  const bool is_as_rehearsed =
      outcome.failed() ||
      (!rehearsal.failed() && MatchesScript(outcome.recorded, rehearsal.recorded));
  if (!is_as_rehearsed && input.size() < rehearsed_size) {
    // Many harnesses require a minimum size, and do not read all of it.
    Outcome padded = rehearsal;
    AppendRawPart(padded, Placement::kUnread, std::string(rehearsed_size - input.size(), '\0'),
                  false);
    input = ProviderCodec().Encode(padded.recorded);
    outcome = RunBytes(input);
  }
  if (!Stabilize(outcome, input) && outcome.failed()) outcome.verdict = Verdict::kSkipped;
  return outcome;
}

Outcome ByteVerifyingRunner::RunEdited(CaseView edited, const ReplayOptions& replay) {
  const Case script = FillBlanks(edited, replay);
  if (IsSingleRawPart(script, Placement::kOpaque)) return inner().RunCase(script, options_, replay);
  // Most edits leave the calls as they were, and then running the script's encoding is enough.
  if (!script.nodes.empty() || replay.missing == Fill::kSimplest) {
    const std::string input = ProviderCodec().Encode(script);
    Outcome outcome = RunBytes(input);
    const bool is_answer =
        MatchesScript(outcome.recorded, script) || IsSingleRawPart(script, Placement::kHead);
    if (is_answer && (!outcome.failed() || Stabilize(outcome, input))) return outcome;
  }
  Outcome rehearsal = inner().RunCase(script, options_, replay);
  // A bounded run only looks for a failure, so a passing rehearsal need not be confirmed.
  if (rehearsal.verdict == Verdict::kSkipped || (options_.bounded && !rehearsal.failed()))
    return rehearsal;
  return RunAsBytes(rehearsal);
}

// If the typed case does not fail as the input does, the whole input is recorded as one string.
Outcome ByteVerifyingRunner::RunGivenInput(std::string_view input, const RunOptions& options) {
  Outcome outcome = RunBytes(input, options);
  // A description must show the values of this very input, so it is not rewritten.
  if (!outcome.failed() || options_.describe) return outcome;
  Outcome typed = outcome;
  if (Stabilize(typed, std::string(input)) && typed.FailedAs(outcome.failure)) return typed;
  outcome.recorded = {};
  AppendRawPart(outcome, Placement::kOpaque, input, false);
  // The other runs have overwritten its counters.
  if (options_.trace_edges) RunBytes(input);
  return outcome;
}

// A batch consists of rehearsals, so its failure has yet to be confirmed.
Outcome ByteVerifyingRunner::Finish() {
  Outcome outcome = inner().Finish();
  if (!outcome.failed() || IsSingleRawPart(outcome.recorded, Placement::kOpaque)) return outcome;
  Outcome verified = RunAsBytes(outcome);
  if (!verified.failed() && outcome.input.size == 0) verified = RunGivenInput("", Unbounded());
  if (!verified.failed()) verified.verdict = Verdict::kPassed;
  return verified;
}

}  // namespace

std::unique_ptr<Runner> VerifyOnBytes(std::unique_ptr<Runner> runner) {
  return std::make_unique<ByteVerifyingRunner>(std::move(runner));
}

}  // namespace confute::internal
