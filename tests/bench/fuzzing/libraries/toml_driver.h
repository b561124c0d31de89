// A TOML document as plain data, and what is done with it.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace toml_driver {

struct Integer {
  int64_t value;
  int base;  // 0..3: decimal, binary, octal or hexadecimal.
};

struct Date {
  int year;   // 0..9999
  int month;  // 1..12
  int day;    // 1..31
};

struct Time {
  int second;      // Of the day, 0..86399.
  int nanosecond;  // 0..999999999
};

struct Moment {
  Date date;
  Time time;
  bool has_offset;
  int offset;  // In minutes, -1439..1439.
};

struct Array;
struct Table;
struct Entry;
using Value = std::variant<bool, Integer, double, std::string, Date, Time, Moment, Array, Table>;

struct Array {
  std::vector<Value> items;
};

struct Table {
  bool is_inline;
  std::vector<Entry> entries;
};

struct Entry {
  std::string key;
  Value value;
};

// Prints the document in three formats, parses it back, and looks up `path` in it.
void Drive(uint16_t format_flags, const std::string& path, const std::vector<Entry>& entries);

}  // namespace toml_driver
