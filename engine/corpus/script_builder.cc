#include "engine/corpus/script_builder.h"

#include "engine/choice/floats.h"
#include "engine/corpus/alignment.h"
#include "engine/corpus/text_numbers.h"

namespace confute::internal {
namespace {

// Replay ignores a script's bounds. They matter only for an adopted harness, whose input is encoded
// from the script before it runs.
Node GuessedNode(Kind kind, uint64_t hi) {
  Node node{};
  node.kind = kind;
  node.hi = hi;
  // No draw asks for this label, so replay takes such nodes by their position.
  node.tag.label = UINT32_MAX;
  return node;
}

Node GuessedInteger(std::string_view word, std::string_view range) {
  const absl::int128 number = ReadWholeNumber(word).value_or(0);
  Node node = GuessedNode(Kind::kInteger, 1);
  if (const size_t dots = range.find(".."); dots != range.npos) {
    node.lo = absl::Int128Low64(ReadWholeNumber(range.substr(0, dots)).value_or(0));
    node.hi = absl::Int128Low64(ReadWholeNumber(range.substr(dots + 2)).value_or(0));
  }
  if (number < 0) node.traits = kSigned;
  return WithValue(node, absl::Int128Low64(number));
}

}  // namespace

void ScriptBuilder::Add(Node node) {
  node.extent = 0;
  script_.nodes.push_back(node);
}

void ScriptBuilder::AddString(Node node, std::string_view text) {
  script_.StoreText(node, Alphabet::All(), text);
  Add(node);
}

void ScriptBuilder::AddBlank(Node node, Fill fill) {
  node.kind = Kind::kBlank;
  Add(WithValue(node, static_cast<uint64_t>(fill)));
}

size_t ScriptBuilder::Open(const Node& span) {
  Add(span);
  return script_.nodes.size() - 1;
}

void ScriptBuilder::Close(size_t span) {
  if (script_.nodes[span].kind == Kind::kList) Add(ListEnd());
  script_.nodes[span].extent = static_cast<uint32_t>(script_.nodes.size() - span - 1);
}

void ScriptBuilder::AddGuess(const Entry& entry) {
  if (entry.form == Entry::Form::kLiteral && entry.literal)
    return AddGuessedLiteral(entry, entry.literal->text);
  Node node = WithValue(GuessedNode(Kind::kAlternative, UINT8_MAX), entry.index);
  if (entry.form == Entry::Form::kGroup) node.kind = Kind::kGroup;
  if (entry.form == Entry::Form::kList) node.kind = Kind::kList;
  if (entry.form == Entry::Form::kItem) node = WithValue(GuessedNode(Kind::kElement, 1), 1);
  const size_t span = Open(node);
  for (const Entry& child : entry.children) AddGuess(child);
  Close(span);
}

void ScriptBuilder::AddGuessedLiteral(const Entry& entry, const std::string& text) {
  const DrawOutline::Shape shape = ShapeOf(entry);
  if (shape == DrawOutline::Shape::kString) {
    const Node plain = GuessedNode(Kind::kString, text.size());
    return AddString(codec_.GuessStringNode(plain, entry.label), text);
  }
  if (shape != DrawOutline::Shape::kReal) return Add(GuessedInteger(text, entry.range));
  Node node = GuessedNode(Kind::kFloat, 0);
  node.width = text.ends_with('f') ? sizeof(float) : sizeof(double);
  Add(WithValue(node, ToBits(node, ReadRealNumber(text).value_or(0))));
}

Case GuessScript(const Entry& root, const Codec& codec) {
  ScriptBuilder script(codec);
  for (const Entry& entry : DrawsOf(root)) script.AddGuess(entry);
  Case guess = std::move(script).Build();
  guess.schedule = ScheduleOf(root);
  return guess;
}

}  // namespace confute::internal
