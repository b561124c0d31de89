// toml++ must parse a table that it has printed, and get the same table.
// Shows a recursive input held as plain data, which reports print field by field.

// The parser refuses deep nesting on purpose, so a refusal would be no bug.
#define TOML_MAX_NESTED_VALUES 100'000

#include <confute/confute.h>
#include <toml++/toml.h>

#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace gen = confute::gen;

struct Array;
struct Table;

// Each of TOML's types, but for dates and times.
using Value = std::variant<bool, int64_t, double, std::string, Array, Table>;

struct Entry;

struct Array {
  std::vector<Value> items;
};

struct Table {
  std::vector<Entry> entries;
};

struct Entry {
  std::string key;
  Value value;
};

Value Values(confute::Source& s);

// Text(), because TOML cannot hold the malformed UTF-8 that Any<std::string>() may give.
Entry Entries(confute::Source& s) {
  std::string key = s.Draw("key", gen::Text());
  return {key, s.Draw("value", Values)};
}

Array Arrays(confute::Source& s) { return {s.Draw("items", gen::Vectors(Values))}; }
Table Tables(confute::Source& s) { return {s.Draw("entries", gen::Vectors(Entries))}; }

Value Values(confute::Source& s) {
  auto as_value = [](auto generator) {
    return gen::Map(std::move(generator), [](auto drawn) { return Value(std::move(drawn)); });
  };
  return s.Draw(gen::OneOf(as_value(gen::Any<bool>()), as_value(gen::Any<int64_t>()),
                           as_value(gen::Any<double>()), as_value(gen::Text()), as_value(Arrays),
                           as_value(Tables)));
}

auto ToToml(const auto& scalar) { return scalar; }
toml::table ToToml(const Table& table);

toml::array ToToml(const Array& array) {
  toml::array result;
  for (const Value& item : array.items) {
    std::visit([&](const auto& value) { result.push_back(ToToml(value)); }, item);
  }
  return result;
}

toml::table ToToml(const Table& table) {
  toml::table result;
  for (const Entry& entry : table.entries) {
    std::visit([&](const auto& value) { result.insert(entry.key, ToToml(value)); }, entry.value);
  }
  return result;
}

std::optional<toml::table> Parse(const std::string& text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

CONFUTE_PROPERTY(TomlRoundTrips, (const Table& table), With<"table">(Tables)) {
  toml::table original = ToToml(table);
  std::ostringstream printed;
  printed << original;
  CONFUTE_CHECK(Parse(printed.str()) == original) << "printed as: " << printed.str();
}
