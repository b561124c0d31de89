#include <confute/gen/containers.h>
#include <confute/internal/inversion.h>
#include <confute/internal/pattern_generator.h>

#include <span>

#include "engine/support/format.h"
#include "engine/support/limits.h"
#include "engine/support/utf8.h"
#include "gens/text/pattern.h"

namespace confute::internal {
namespace {

// Gives each part a label and a type of its own, so that an edit keeps choices with their part.
void TagPatternParts(Pattern& pattern, uint32_t& last_id) {
  ++last_id;
  pattern.tag = {last_id, pattern.IsAsciiRun() ? kTypeId<std::string> : last_id};
  for (Pattern& part : pattern.parts) TagPatternParts(part, last_id);
}

class PatternDrawer {
 public:
  explicit PatternDrawer(Chooser& chooser) : chooser_(chooser) {}

  void Draw(const Pattern& pattern) {
    switch (pattern.form) {
      case Pattern::Form::kLiteral:
        return Append(pattern.text);
      case Pattern::Form::kCharacter:
        return AppendUtf8(pattern.characters.Draw(chooser_, pattern.tag), text_);
      case Pattern::Form::kSequence:
        for (const Pattern& part : pattern.parts) Draw(part);
        return;
      case Pattern::Form::kChoice:
        return DrawChoice(pattern);
      case Pattern::Form::kRepeat:
        return DrawRepeat(pattern);
    }
  }

  std::string TakeText() { return std::move(text_); }

 private:
  // One byte of input can select a long literal, so the limit on inputs does not bound the text.
  void Append(std::string_view piece) {
    if (text_.size() > kMaxInputBytes) chooser_.Reject("a generated text is over its limit");
    text_ += piece;
  }

  void DrawChoice(const Pattern& choice) {
    const size_t index = chooser_.OpenAlternative(choice.tag, choice.parts.size(), /*site=*/0);
    const SpanCloser closer(chooser_);
    Draw(choice.parts[index]);
  }

  void DrawRepeat(const Pattern& repeat) {
    const Pattern& part = repeat.parts.front();
    if (repeat.IsAsciiRun()) {
      return Append(chooser_.String(
          repeat.tag,
          {.size = repeat.count, .alphabet = part.characters.ascii(), .is_text = true}));
    }
    ListCursor cursor(chooser_, repeat.tag, repeat.count);
    for (bool is_first = true; cursor.Next(); is_first = false) {
      if (!is_first) Append(repeat.text);
      Draw(part);
    }
  }

  Chooser& chooser_;
  std::string text_;
};

// Turns the decisions of a match into the choices that PatternDrawer asks for.
class PatternInverter {
 public:
  PatternInverter(std::string_view text, std::span<const uint32_t> decisions, ChoiceList& out)
      : rest_(text), decisions_(decisions), out_(out) {}

  void Invert(const Pattern& pattern) {
    switch (pattern.form) {
      case Pattern::Form::kLiteral:
        return rest_.remove_prefix(pattern.text.size());
      case Pattern::Form::kCharacter: {
        const char32_t code = *FirstCodePoint(rest_);
        rest_.remove_prefix(Utf8Size(code));
        return pattern.characters.Invert(code, out_);
      }
      case Pattern::Form::kSequence:
        for (const Pattern& part : pattern.parts) Invert(part);
        return;
      case Pattern::Form::kChoice: {
        const uint32_t index = TakeDecision();
        out_.Integer(index);
        return Invert(pattern.parts[index]);
      }
      case Pattern::Form::kRepeat:
        return pattern.IsAsciiRun() ? InvertAsciiRun() : InvertRepeat(pattern);
    }
  }

 private:
  uint32_t TakeDecision() { return decisions_[taken_++]; }

  void InvertAsciiRun() {
    size_t size = 0;
    while (TakeDecision() == 1) ++size;
    out_.String(rest_.substr(0, size));
    rest_.remove_prefix(size);
  }

  void InvertRepeat(const Pattern& repeat) {
    for (bool is_first = true; TakeDecision() == 1; is_first = false) {
      if (!is_first) rest_.remove_prefix(repeat.text.size());
      out_.More(true);
      Invert(repeat.parts.front());
    }
    out_.More(false);
  }

  std::string_view rest_;
  std::span<const uint32_t> decisions_;
  size_t taken_ = 0;
  ChoiceList& out_;
};

}  // namespace

struct PatternGenerator::Data {
  Pattern pattern;
  std::string mismatch;
};

PatternGenerator::PatternGenerator(Pattern pattern, std::string mismatch) {
  uint32_t last_id = HashName(mismatch);
  TagPatternParts(pattern, last_id);
  data_ = std::make_shared<const Data>(Data{std::move(pattern), std::move(mismatch)});
}

PatternGenerator::PatternGenerator(const PatternGenerator& other) = default;
PatternGenerator& PatternGenerator::operator=(const PatternGenerator& other) = default;
PatternGenerator::~PatternGenerator() = default;

std::string PatternGenerator::DrawNode(Source& source, Tag tag) const {
  Chooser& chooser = ChooserOf(source);
  chooser.OpenGroup(tag);
  const SpanCloser closer(chooser);
  PatternDrawer drawer(chooser);
  drawer.Draw(data_->pattern);
  return drawer.TakeText();
}

bool PatternGenerator::Invert(const std::string& text, ChoiceList& out) const {
  const PatternMatch match = MatchPattern(data_->pattern, text);
  if (match.result == PatternMatch::Result::kGaveUp) {
    return out.Refuse(Format("matching it takes over {} steps", kMaxPatternMatchSteps));
  }
  if (match.result == PatternMatch::Result::kMismatched) {
    return RefuseValue(
        text, Format("{}: it goes wrong at byte {}", data_->mismatch, match.furthest), out);
  }
  PatternInverter(text, match.decisions, out).Invert(data_->pattern);
  return true;
}

}  // namespace confute::internal
