#include "toml_driver.h"

// With NDEBUG its asserts become assumptions, and a false one would be undefined behaviour.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)

#include <toml++/toml.h>

#include <sstream>

#include "tests/bench/fuzzing/speed_values.h"

namespace toml_driver {
namespace {

auto Convert(const auto& scalar) { return scalar; }
toml::table Convert(const Table& table);

toml::value<int64_t> Convert(const Integer& integer) {
  toml::value<int64_t> result(integer.value);
  result.flags(static_cast<toml::value_flags>(integer.base));
  return result;
}

toml::date Convert(const Date& date) { return {date.year, date.month, date.day}; }

toml::time Convert(const Time& time) {
  return {time.second / 3600, time.second / 60 % 60, time.second % 60, time.nanosecond};
}

toml::date_time Convert(const Moment& moment) {
  toml::date_time result(Convert(moment.date), Convert(moment.time));
  if (moment.has_offset) result.offset = toml::time_offset(0, moment.offset);
  return result;
}

toml::array Convert(const Array& array) {
  toml::array result;
  for (const Value& item : array.items) {
    std::visit([&](const auto& value) { result.push_back(Convert(value)); }, item);
  }
  return result;
}

toml::table ConvertEntries(const std::vector<Entry>& entries) {
  toml::table result;
  for (const Entry& entry : entries) {
    std::visit([&](const auto& value) { result.insert_or_assign(entry.key, Convert(value)); },
               entry.value);
  }
  return result;
}

toml::table Convert(const Table& table) {
  toml::table result = ConvertEntries(table.entries);
  result.is_inline(table.is_inline);
  return result;
}

}  // namespace

void Drive(uint16_t format_flags, const std::string& path, const std::vector<Entry>& entries) {
  const toml::table table = ConvertEntries(entries);
  const auto flags = static_cast<toml::format_flags>(format_flags);
  speed::Keep(table.at_path(path));

  std::ostringstream printed;
  printed << toml::toml_formatter(table, flags);
  try {
    speed::Keep(toml::parse(printed.str()) == table);
  } catch (const toml::parse_error& error) {
    // Malformed UTF-8, a day that its month lacks, or a known defect.
    speed::Keep(error);
  }
  printed << toml::json_formatter(table, flags) << toml::yaml_formatter(table, flags);
}

}  // namespace toml_driver
