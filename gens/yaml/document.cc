#include "gens/yaml/document.h"

#include <confute/internal/printer.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>

#include <algorithm>
#include <optional>
#include <set>
#include <sstream>

#include "absl/strings/str_replace.h"
#include "engine/support/error.h"
#include "engine/support/spelling.h"

namespace confute::internal::yaml {
namespace {

constexpr size_t kMaxQuotedBytes = 60;
constexpr size_t kMaxListedNames = 12;
constexpr size_t kMaxMerges = 64;
constexpr int kMaxDocuments = 100;

[[noreturn]] void RefuseLine(const std::string& origin, int line, const std::string& problem) {
  throw Error(origin + ":" + std::to_string(line + 1) + ": " + problem);
}

// Notes where a document's content begins.
struct ContentFinder : YAML::EventHandler {
  using Mark = const YAML::Mark&;
  using Text = const std::string&;
  using Style = YAML::EmitterStyle::value;

  void OnScalar(Mark mark, Text, YAML::anchor_t, Text) override { Note(mark); }
  void OnSequenceStart(Mark mark, Text, YAML::anchor_t, Style) override { Note(mark); }
  void OnMapStart(Mark mark, Text, YAML::anchor_t, Style) override { Note(mark); }
  void OnDocumentStart(Mark) override {}
  void OnDocumentEnd() override {}
  void OnNull(Mark, YAML::anchor_t) override {}
  void OnAlias(Mark, YAML::anchor_t) override {}
  void OnSequenceEnd() override {}
  void OnMapEnd() override {}

  void Note(Mark mark) { line = line.value_or(mark.line); }

  std::optional<int> line;
};

// YAML::Load ignores a second document, and YAML::LoadAll never ends on a stray comma.
std::optional<int> LineOfSecondDocument(const std::string& text) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  ContentFinder first;
  ContentFinder second;
  parser.HandleNextDocument(first);
  for (int documents = 1; documents < kMaxDocuments && !second.line; ++documents)
    parser.HandleNextDocument(second);
  return second.line;
}

// yaml-cpp does not take a lone CR for the end of a line. UTF-16, which has NULs, is left alone.
std::string WithLineFeeds(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return std::string(text);
  return absl::StrReplaceAll(std::string(text), {{"\r\n", "\n"}, {"\r", "\n"}});
}

// Two slips that cannot be seen, and that the parser reports as something else, lines later.
void RefuseInvisibleSlips(const std::string& text, const std::string& origin, int last_line) {
  std::istringstream lines(text);
  std::string line;
  for (int number = 0; number <= last_line && std::getline(lines, line); ++number) {
    const size_t indent = line.find_first_not_of(" \t\r");
    if (indent == std::string::npos || line[indent] == '#') continue;
    if (line.find('\t') < indent)
      RefuseLine(origin, number, "YAML is indented with spaces, not tabs");
    if (line.find("\xC2\xA0") < line.find_first_of("#\"'"))
      RefuseLine(origin, number, "this line has a no-break space; type an ordinary one");
  }
}

}  // namespace

Value Value::Parse(std::string_view text, const std::string& origin) {
  const std::string lines = WithLineFeeds(text);
  try {
    if (const std::optional<int> line = LineOfSecondDocument(lines))
      RefuseLine(origin, *line, "a second document starts here; check the indentation, or any ---");
    return {YAML::Load(lines), origin, 0};
  } catch (const YAML::DeepRecursion& error) {
    RefuseLine(origin, error.mark.line, "this is nested too deep");
  } catch (const YAML::Exception& error) {
    RefuseInvisibleSlips(lines, origin, error.mark.line);
    RefuseLine(origin, std::max(error.mark.line, 0), "this is not YAML: " + Quote(error.msg));
  }
}

// yaml-cpp gives an empty value the position of whatever follows it, so use `line` for one.
Value::Value(const YAML::Node& node, const std::string& origin, int line)
    : node_(node), origin_(origin), line_(node.IsNull() ? line : node.Mark().line) {}

void Value::Refuse(const std::string& problem) const { RefuseLine(origin_, line_, problem); }

const std::string& Value::Text() const {
  if (!IsText()) Refuse(IsEmpty() ? "a value is missing" : "expected a single name or value");
  return node_.Scalar();
}

std::vector<Value> Value::Items() const {
  std::vector<Value> items;
  if (IsList()) {
    for (const YAML::Node& item : node_) items.push_back({item, origin_, line_});
  } else if (!IsEmpty()) {
    items.push_back(*this);
  }
  return items;
}

std::vector<std::pair<Value, Value>> Value::Entries() const {
  std::vector<std::pair<Value, Value>> entries;
  size_t merges_left = kMaxMerges;
  Merge(entries, merges_left);
  return entries;
}

// Adds the entries whose keys are new, and then those of the mappings under `<<`.
void Value::Merge(std::vector<std::pair<Value, Value>>& entries, size_t& merges_left) const {
  if (IsEmpty()) return;
  if (!node_.IsMap()) Refuse("expected lines of the form `key: value`");
  if (merges_left-- == 0) Refuse("there are too many merges with <<");
  std::set<std::string> earlier;
  for (const auto& [key, value] : entries) earlier.insert(PlainKey(key.Text()));
  std::set<std::string> own;
  std::vector<Value> merged;
  for (const auto& entry : node_) {
    const Value key(entry.first, origin_, line_);
    const Value value(entry.second, origin_, key.line_);
    if (!own.insert(key.Text()).second) key.Refuse(Quote(key.Text()) + " is given twice");
    if (key.Text() == "<<") {
      merged = value.Items();
    } else if (!earlier.contains(PlainKey(key.Text()))) {
      entries.emplace_back(key, value);
    }
  }
  for (const Value& other : merged) other.Merge(entries, merges_left);
}

Fields Value::WithKeys(std::initializer_list<std::string_view> known) const {
  Fields fields(*this, Entries());
  std::set<std::string> given;
  for (const auto& [key, value] : fields.entries()) {
    const std::string plain = PlainKey(key.Text());
    const auto matches = [&](std::string_view name) { return PlainKey(name) == plain; };
    if (std::none_of(known.begin(), known.end(), matches))
      key.Refuse(DescribeUnknown(key.Text(), known, "key"));
    if (!given.insert(plain).second) key.Refuse(Quote(key.Text()) + " is given twice");
  }
  return fields;
}

size_t Value::IndexAmong(std::span<const std::string_view> names, std::string_view what) const {
  const auto found = std::find(names.begin(), names.end(), Text());
  if (found == names.end()) Refuse(DescribeUnknown(Text(), names, what));
  return static_cast<size_t>(found - names.begin());
}

const Value* Fields::Find(std::string_view key) const {
  for (const auto& [name, value] : entries_) {
    if (PlainKey(name.Text()) == PlainKey(key)) return &value;
  }
  return nullptr;
}

const Value& Fields::Get(std::string_view key) const {
  const Value* value = Find(key);
  if (value == nullptr) whole_.Refuse("`" + std::string(key) + "` is missing");
  return *value;
}

std::string PlainKey(std::string_view key) {
  std::string plain(key);
  std::replace(plain.begin(), plain.end(), '-', '_');
  return plain;
}

std::string Quote(std::string_view text) {
  Printer printer;
  printer.String(text.substr(0, kMaxQuotedBytes));
  return printer.text() + (text.size() > kMaxQuotedBytes ? "..." : "");
}

std::string DescribeUnknown(std::string_view name, std::span<const std::string_view> known,
                            std::string_view what) {
  std::string text = "there is no " + std::string(what) + " " + Quote(name);
  if (const std::string_view nearest = NearestName(name.substr(0, kMaxQuotedBytes), known);
      !nearest.empty()) {
    return text + "; did you mean " + Quote(nearest) + "?";
  }
  for (size_t i = 0; i < std::min(known.size(), kMaxListedNames); ++i)
    text += (i == 0 ? "; there are " : ", ") + Quote(known[i]);
  return known.size() > kMaxListedNames ? text + ", and more" : text;
}

}  // namespace confute::internal::yaml
