// Wraps YAML nodes with their line numbers. Reading a node as the wrong kind throws an Error that
// names its line.
#pragma once

#include <yaml-cpp/yaml.h>

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace confute::internal::yaml {

class Fields;

template <class Range, class NameOf>
std::vector<std::string_view> NamesOf(const Range& all, NameOf name_of) {
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const auto& each : all) names.push_back(std::invoke(name_of, each));
  return names;
}

class Value {
 public:
  // `origin` must outlive every value.
  static Value Parse(std::string_view text, const std::string& origin);

  Value(const Value&) = default;
  // Assigning to a YAML::Node would change the document.
  Value& operator=(const Value&) = delete;
  ~Value() = default;

  [[noreturn]] void Refuse(const std::string& problem) const;

  bool IsEmpty() const { return node_.IsNull(); }
  bool IsText() const { return node_.IsScalar(); }
  bool IsList() const { return node_.IsSequence(); }
  // The same for an anchor and its aliases, and different for any other list or mapping.
  std::pair<int, int> Identity() const { return {node_.Mark().pos, node_.Type()}; }

  const std::string& Text() const;
  // A value that is no list counts as a list of one, or of none if it is empty.
  std::vector<Value> Items() const;
  // Keys and their values, in the file's order.
  std::vector<std::pair<Value, Value>> Entries() const;
  Fields WithKeys(std::initializer_list<std::string_view> known) const;

  // The position of this text among `names`. `what` is their kind, such as "event".
  size_t IndexAmong(std::span<const std::string_view> names, std::string_view what) const;

  // Returns the element whose `name` is this text.
  template <class Named>
  const Named& Among(const std::vector<Named>& all, std::string_view what) const {
    return all[IndexAmong(NamesOf(all, &Named::name), what)];
  }

 private:
  Value(const YAML::Node& node, const std::string& origin, int line);

  void Merge(std::vector<std::pair<Value, Value>>& entries, size_t& merges_left) const;

  YAML::Node node_;
  const std::string& origin_;
  int line_;
};

// A mapping whose keys are all known.
class Fields {
 public:
  Fields(const Value& whole, std::vector<std::pair<Value, Value>> entries)
      : whole_(whole), entries_(std::move(entries)) {}

  // Null if it is missing.
  const Value* Find(std::string_view key) const;
  const Value& Get(std::string_view key) const;
  const std::vector<std::pair<Value, Value>>& entries() const { return entries_; }

 private:
  Value whole_;
  std::vector<std::pair<Value, Value>> entries_;
};

// Replaces hyphens by underscores, since a key may be written with either.
std::string PlainKey(std::string_view key);

// Quotes and escapes the text for an error message, and shortens it if it is long.
std::string Quote(std::string_view text);

// Returns text such as: there is no event "Ad"; did you mean "Add"?
std::string DescribeUnknown(std::string_view name, std::span<const std::string_view> known,
                            std::string_view what);

}  // namespace confute::internal::yaml
