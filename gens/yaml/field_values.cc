#include "gens/yaml/field_values.h"

#include <charconv>

namespace confute::internal::yaml {
namespace {

using Form = FieldSpec::Form;

std::string_view WithoutSpaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

// Returns the number in two's complement. A leading zero does not mean octal, as it would to
// yaml-cpp.
uint64_t ReadInteger(const Value& value, std::string_view text, int64_t lo, uint64_t hi) {
  std::string_view digits = WithoutSpaces(text);
  const bool is_negative = digits.starts_with('-');
  if (is_negative || digits.starts_with('+')) digits.remove_prefix(1);
  const bool is_hex = digits.starts_with("0x");
  if (is_hex) digits.remove_prefix(2);
  uint64_t size = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, size, is_hex ? 16 : 10);
  const uint64_t largest = !is_negative ? hi : lo < 0 ? 0 - static_cast<uint64_t>(lo) : 0;
  if (error != std::errc() || stop != end || size > largest ||
      (lo > 0 && size < static_cast<uint64_t>(lo))) {
    value.Refuse(Quote(text) + " is not a whole number from " + std::to_string(lo) + " to " +
                 std::to_string(hi));
  }
  return is_negative ? 0 - size : size;
}

std::pair<uint64_t, uint64_t> ReadRange(const Value& value, int64_t lo, uint64_t hi) {
  const std::string_view text = value.Text();
  const size_t dots = text.find("..");
  const uint64_t first = ReadInteger(value, text.substr(0, dots), lo, hi);
  if (dots == std::string_view::npos) return {first, first};
  const uint64_t last = ReadInteger(value, text.substr(dots + 2), lo, hi);
  if (lo < 0 ? static_cast<int64_t>(first) > static_cast<int64_t>(last) : first > last)
    value.Refuse("the range " + Quote(text) + " is empty");
  return {first, last};
}

// Accepts `Buy` for `kBuy`.
uint64_t ReadEnumerator(const Value& value, const Enumerators& enumerators) {
  std::vector<std::string_view> names;
  for (const Enumerator& enumerator : enumerators) {
    const std::string_view name = enumerator.name;
    const bool drops_k =
        name != value.Text() && name.size() > 1 && name[0] == 'k' && name[1] <= 'Z';
    names.push_back(name.substr(drops_k ? 1 : 0));
  }
  return static_cast<uint64_t>(enumerators.first[value.IndexAmong(names, "enumerator")].value);
}

template <class T>
T Convert(const Value& value, const char* expected) {
  T result{};
  if (!YAML::convert<T>::decode(YAML::Node(value.Text()), result))
    value.Refuse(Quote(value.Text()) + " is not " + expected);
  return result;
}

}  // namespace

FieldValue ReadFieldValue(const FieldSpec& field, const Value& value) {
  switch (field.form) {
    case Form::kBool:
      return {Convert<bool>(value, "true or false")};
    case Form::kInteger:
      return {ReadInteger(value, value.Text(), field.lo, field.hi)};
    case Form::kFloat:
      return {.real = Convert<float>(value, "a number that a float can hold")};
    case Form::kDouble:
      return {.real = Convert<double>(value, "a number")};
    case Form::kEnum:
      return {ReadEnumerator(value, field.enumerators)};
    case Form::kText:
      return {.text = value.Text()};
    case Form::kUnwritable:
      break;
  }
  value.Refuse(
      "a file can set only integers, floats, bools, enums and strings; leave this field free");
}

FieldValues::FieldValues(const FieldSpec& field, const Value& name,
                         const std::vector<Value>& items) {
  for (const Value& item : items) {
    if (field.form == Form::kInteger) {
      const auto [first, last] = ReadRange(item, field.lo, field.hi);
      runs_.push_back({{first}, last - first});
    } else {
      runs_.push_back({ReadFieldValue(field, item)});
    }
  }
  if (!runs_.empty()) return;
  if (field.form == Form::kBool) runs_.push_back({{0}, 1});
  for (const Enumerator& each : field.enumerators)
    runs_.push_back({{static_cast<uint64_t>(each.value)}});
  if (runs_.empty()) name.Refuse("the field " + Quote(name.Text()) + " needs values, as in 1..5");
}

double FieldValues::count() const {
  double count = 0;
  for (const Run& run : runs_) count += static_cast<double>(run.more) + 1;
  return count;
}

std::vector<FieldValue> FieldValues::List() const {
  std::vector<FieldValue> values;
  for (const Run& run : runs_) {
    for (uint64_t step = 0; step <= run.more; ++step) values.emplace_back(run.first).whole += step;
  }
  return values;
}

uint64_t ReadAmount(const Value& value) { return ReadInteger(value, value.Text(), 1, UINT64_MAX); }

std::pair<uint64_t, uint64_t> ReadCounts(const Value& value) {
  if (!value.IsText() || value.Text().find_first_of("-,") != std::string::npos)
    value.Refuse("a count is a number such as 3, or a range such as 0..5");
  return ReadRange(value, 0, SIZE_MAX);
}

}  // namespace confute::internal::yaml
