#include "engine/features/grammar/grammar_harness.h"

#include <confute/source.h>

#include <memory>

#include "engine/codec/encoder.h"
#include "engine/grammar/sentences.h"
#include "engine/support/literals.h"
#include "engine/support/msan.h"

namespace confute::internal {
namespace {

// Writes a sentence with no size and no mark.
class RawFileEncoder final : public Encoder {
 public:
  void Start(std::span<char> out) override { native_.Start(out); }
  void Write(CaseView view, NodeId begin, NodeId end) override {
    for (NodeId id = begin; id < end; ++id) WriteString(view[id], view.TextOf(view[id]));
  }
  void WriteNumber(const Node& /*node*/, uint64_t /*value*/) override {}
  void WriteString(const Node& node, std::string_view text) override {
    native_.WriteString(node, Unmarked(text));
  }
  size_t size() const override { return native_.size(); }
  std::string_view Finish() override { return native_.Finish(); }

 private:
  NativeEncoder native_;
};

struct RawFileCodec final : Codec {
  std::unique_ptr<Encoder> MakeEncoder() const override {
    return std::make_unique<RawFileEncoder>();
  }
  bool takes_any_bytes() const override { return false; }
};

void RunGrammarHarness(Chooser& chooser, const void* context) {
  const auto& harness = *static_cast<const GrammarHarness*>(context);
  constexpr Label kName = ConstantLabel("data");
  const Chooser::Mark mark = chooser.GetMark();
  const std::string text =
      DrawSentence(chooser, {kName.id(), kTypeId<std::string>}, harness.grammar, harness.language,
                   SentenceLayout::kRawFile);
  if (chooser.describing()) chooser.Describe(mark, {kName.name(), "std::string", QuoteBytes(text)});
  const bool is_first_input =
      harness.skips_first_inputs && chooser.is_for_mutator() && (text.empty() || text == "\n");
  if (is_first_input && !harness.language.IsSentence(text)) return;
  if (!BeginBody()) return;
  // Allocated at its exact size, so that ASan sees overflows.
  const auto copy = std::make_unique<uint8_t[]>(text.size());
  text.copy(reinterpret_cast<char*>(copy.get()), text.size());
  if (CallHarness(harness.test_one_input, copy.get(), text.size()) == -1)
    chooser.Reject("the harness returned -1");
}

std::string CheckGrammarSample(const void* context, std::string_view sample) {
  const auto& harness = *static_cast<const GrammarHarness*>(context);
  return WarningAbout(harness.language.Parse(sample), harness.grammar.grammar);
}

}  // namespace

Property WithGrammar(Property adopted, const GrammarHarness& harness) {
  static constexpr RawFileCodec kCodec;
  adopted.run = RunGrammarHarness;
  adopted.context = &harness;
  adopted.draws_in_body = false;
  adopted.codec = &kCodec;
  adopted.check_sample = CheckGrammarSample;
  return adopted;
}

}  // namespace confute::internal
