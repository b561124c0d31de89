#include "gens/yaml/script_reader.h"

#include <algorithm>
#include <map>
#include <optional>

#include "engine/support/limits.h"
#include "engine/support/spelling.h"
#include "gens/stages/plan.h"
#include "gens/yaml/field_values.h"

namespace confute::internal::yaml {
namespace {

// An event, with the values that some of its fields range over.
struct EventPattern {
  const EventSpec& spec;
  std::any prototype;
  FieldMask given = 0;
  FieldMask free = 0;
  std::vector<std::pair<const FieldSpec*, FieldValues>> expanded{};

  double count() const {
    double count = 1;
    for (const auto& [field, values] : expanded) count *= values.count();
    return count;
  }

  // Returns the index of the field with this name, and refuses one that was already given.
  size_t Take(const Value& name) {
    const auto names = NamesOf(spec.kind->fields, &Label::name);
    const size_t index = name.IndexAmong(names, "field");
    if ((given >> index & 1) != 0)
      name.Refuse("the field " + Quote(names[index]) + " is given twice");
    given |= FieldMask{1} << index;
    return index;
  }

  void Expand(const Value& name, const std::vector<Value>& items) {
    const FieldSpec& field = spec.fields[Take(name)];
    expanded.emplace_back(&field, FieldValues(field, name, items));
  }

  // The field that is listed last changes fastest.
  std::vector<Script> Combinations() const {
    std::vector<std::any> events = {prototype};
    for (const auto& [field, values] : expanded) {
      const std::vector<FieldValue> listed = values.List();
      std::vector<std::any> longer;
      for (const std::any& event : events) {
        for (const FieldValue& value : listed) field->set(longer.emplace_back(event), value);
      }
      events = std::move(longer);
    }
    std::vector<Script> scripts;
    scripts.reserve(events.size());
    for (std::any& event : events)
      scripts.emplace_back(EventNode(*spec.kind, std::move(event), free));
    return scripts;
  }
};

class TemplateReader {
 public:
  TemplateReader(const Value* named, const Catalog::Run& run, double& parts)
      : run_(run), parts_(parts) {
    if (named == nullptr) return;
    for (const auto& [name, value] : named->Entries()) {
      names_.push_back(name.Text());
      named_.push_back(value);
    }
  }

  // Reads every named sequence, so that mistakes in unused ones are reported too.
  void CheckNamed() {
    for (const Value& value : named_) Read(value);
  }

  // Each node is read once, so that references and aliases cannot multiply the work.
  Script Read(const Value& node) {
    if (node.IsEmpty())
      node.Refuse("nothing is here; check the indentation, or write [] for no events");
    const auto [entry, is_new] = scripts_.try_emplace(node.Identity());
    std::optional<Script>& script = entry->second;
    if (script) return *script;
    if (!is_new) node.Refuse("this sequence contains itself");
    if (++depth_ > 2 * kMaxScriptDepth) node.Refuse("this is nested too deep");
    script = node.IsList() ? Script(ReadEach(node)) : node.IsText() ? Plain(node) : ReadNode(node);
    --depth_;
    return *script;
  }

 private:
  void CountParts(const Value& node, double count) {
    if ((parts_ += count) <= kMaxStrategyParts) return;
    node.Refuse("here the file would expand to " + FormatCount(parts_) +
                " events, and the limit is " + FormatCount(kMaxStrategyParts));
  }

  std::vector<Script> ReadEach(const Value& list) {
    const std::vector<Value> items = list.Items();
    CountParts(list, static_cast<double>(items.size()));
    std::vector<Script> scripts;
    scripts.reserve(items.size());
    for (const Value& item : items) scripts.push_back(Read(item));
    return scripts;
  }

  Script ReadNode(const Value& node) {
    for (const auto& [key, value] : node.Entries()) {
      if (IsEvent(key.Text()))
        key.Refuse("an event with values is written `constructors: [" + key.Text() + ", 1, 2]`");
    }
    const Fields fields =
        node.WithKeys({"constructors", "payload", "sequence", "alternative", "repeat", "reference",
                       "expand_sequence", "expand_alternative", "count"});
    if (const Value* repeat = fields.Find("repeat"); repeat != nullptr && fields.Find("count")) {
      node.WithKeys({"repeat", "count"});
      return Repeated(fields.Get("count"), Read(*repeat));
    }
    if (const Value* count = fields.Find("count")) count->Refuse("`count` needs a `repeat`");
    return ReadBody(node, fields);
  }

  // Ignores the key `count`, which the caller handles.
  Script ReadBody(const Value& node, const Fields& fields) {
    const bool is_event = fields.Find("constructors") || fields.Find("payload");
    size_t forms = is_event ? 1 : 0;
    const std::pair<Value, Value>* form = nullptr;
    for (const auto& entry : fields.entries()) {
      const std::string& key = entry.first.Text();
      if (key == "count" || key == "constructors" || key == "payload") continue;
      form = &entry;
      if (++forms > 1) entry.first.Refuse("`" + key + "` must be an item of its own, after a `-`");
    }
    if (is_event) return ReadEvent(node, fields);
    if (form == nullptr) return {};

    const std::string key = PlainKey(form->first.Text());
    const Value& value = form->second;
    if (key == "sequence") return Read(value);
    if (key == "reference") return Read(named_[value.IndexAmong(names_, "named sequence")]);
    if (key == "repeat") return ReadRepeat(value);
    if (key != "alternative") return ReadExpansion(value, key == "expand_sequence");
    const std::vector<Script> alternatives = ReadEach(value);
    if (alternatives.empty()) value.Refuse("there are no alternatives");
    return script::OneOf(alternatives);
  }

  Script ReadRepeat(const Value& node) {
    const Fields fields =
        node.WithKeys({"count", "constructors", "payload", "sequence", "alternative", "repeat",
                       "reference", "expand_sequence", "expand_alternative"});
    const Value& count = fields.Get("count");
    if (fields.entries().size() == 1) node.Refuse("there is nothing to repeat");
    return Repeated(count, ReadBody(node, fields));
  }

  static Script Repeated(const Value& count, const Script& body) {
    const auto [least, most] = ReadCounts(count);
    return script::Repeat(least, most, body);
  }

  bool IsEvent(std::string_view name) const {
    return std::any_of(run_.events.begin(), run_.events.end(),
                       [&](const EventSpec& event) { return event.kind->name == name; });
  }

  const EventSpec& FindEvent(const Value& name) const {
    const auto names = NamesOf(run_.events, [](const EventSpec& each) { return each.kind->name; });
    return run_.events[name.IndexAmong(names, "event")];
  }

  Script Plain(const Value& name) const {
    const EventSpec& event = FindEvent(name);
    return Script(EventNode(*event.kind, event.defaults, 0));
  }

  Script ReadEvent(const Value& node, const Fields& fields) {
    if (const Value* payload = fields.Find("payload"); payload && !fields.Find("constructors")) {
      const auto entries = payload->Entries();
      if (entries.size() == 1 && entries.front().first.Text() == "type" &&
          entries.front().second.Text() == run_.name) {
        return script::AnyEvent();
      }
    }
    const EventPattern pattern = ReadPattern(node, fields);
    if (pattern.count() > 1)
      node.Refuse("a field has several values, so use `expand_sequence` or `expand_alternative`");
    return pattern.Combinations().front();
  }

  Script ReadExpansion(const Value& node, bool is_sequence) {
    const Fields fields = node.WithKeys({"constructors", "payload", "after_each"});
    const EventPattern pattern = ReadPattern(node, fields);
    CountParts(node, pattern.count());
    const Value* const after_each = fields.Find("after_each");
    const std::vector<Script> events = pattern.Combinations();
    if (!is_sequence) {
      return after_each ? Script{script::OneOf(events), Read(*after_each)} : script::OneOf(events);
    }
    std::vector<Script> scripts;
    for (const Script& event : events) {
      scripts.push_back(event);
      if (after_each != nullptr) scripts.push_back(Read(*after_each));
    }
    return scripts;
  }

  EventPattern ReadPattern(const Value& node, const Fields& fields) const {
    const Value* const constructors = fields.Find("constructors");
    const std::vector<Value> path = constructors ? constructors->Items() : std::vector<Value>();
    const Value* const written_payload = fields.Find("payload");
    const Fields payload =
        written_payload == nullptr
            ? Fields(node, {})
            : written_payload->WithKeys({"type", "expand_fields", "free_fields"});
    const Value* const type = payload.Find("type");
    if (path.empty() && type == nullptr)
      node.Refuse("name the event, as in `constructors: [Name]`");
    const std::string_view whole_run[] = {run_.name};
    if (path.empty() && !IsEvent(type->Text()) && !NearestName(type->Text(), whole_run).empty())
      type->Refuse("for any event, write just `payload: {type: " + run_.name + "}`");
    const EventSpec& spec = FindEvent(path.empty() ? *type : path.front());
    if (type != nullptr && &FindEvent(*type) != &spec)
      type->Refuse("this is not the event that `constructors` names");

    EventPattern pattern = {spec, spec.defaults};
    for (size_t i = 1; i < path.size(); ++i) {
      if (i > spec.fields.size()) path[i].Refuse("the event has no field left for this value");
      const FieldValue value = ReadFieldValue(spec.fields[i - 1], path[i]);
      spec.fields[i - 1].set(pattern.prototype, value);
      pattern.given |= FieldMask{1} << (i - 1);
    }
    if (type != nullptr && payload.entries().size() == 1) pattern.free = ~pattern.given;
    if (const Value* expanded = payload.Find("expand_fields")) ReadExpanded(*expanded, pattern);
    if (const Value* free = payload.Find("free_fields")) {
      for (const Value& name : free->Items()) pattern.free |= FieldMask{1} << pattern.Take(name);
    }
    return pattern;
  }

  static void ReadExpanded(const Value& fields, EventPattern& pattern) {
    for (const Value& item : fields.Items()) {
      if (item.IsText()) {
        pattern.Expand(item, {});
        continue;
      }
      for (const auto& [name, values] : item.Entries()) pattern.Expand(name, values.Items());
    }
  }

  const Catalog::Run& run_;
  double& parts_;
  std::vector<std::string_view> names_;
  std::vector<Value> named_;
  // An entry is empty while its node is being read, which is how a cycle is detected.
  std::map<std::pair<int, int>, std::optional<Script>> scripts_;
  uint32_t depth_ = 0;
};

}  // namespace

Script ReadTemplate(const Value& sequence, const Value* named, const Catalog::Run& run,
                    double& parts) {
  TemplateReader reader(named, run, parts);
  Script script = reader.Read(sequence);
  reader.CheckNamed();
  return script;
}

}  // namespace confute::internal::yaml
