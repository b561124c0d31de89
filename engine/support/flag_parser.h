// Parses command-line flags that a table describes, and prints their help.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/support/clock.h"

namespace confute::internal {

// The text that was given for a flag. The conversions throw an Error that says what was `wanted`.
struct FlagValue {
  std::string_view flag;
  std::string text;

  [[noreturn]] void Refuse(std::string_view wanted) const;
  uint64_t Whole(uint64_t min, uint64_t max) const;
  double Real(double min, double max, std::string_view wanted) const;
  Duration Seconds(double min, double max, std::string_view wanted) const;
};

using FlagSetter = std::function<void(const FlagValue& value)>;

template <class Field>
FlagSetter StoreText(Field& field) {
  return [&field](const FlagValue& value) { field = value.text; };
}

template <class Field>
FlagSetter StoreWhole(Field& field, uint64_t min, uint64_t max) {
  return [&field, min, max](const FlagValue& value) { field = value.Whole(min, max); };
}

inline FlagSetter StoreTrue(bool& field) {
  return [&field](const FlagValue& /*value*/) { field = true; };
}

struct FlagSpec {
  std::string_view name;
  std::string_view placeholder;  // Empty for a flag that takes no value.
  std::string_view help;         // Empty for a flag that the help leaves out.
  FlagSetter set;
  bool may_be_empty = false;
};

// Both take -h for --help.
enum class FlagSyntax {
  kStrict,   // Only --name=value, since other parsers share the command line.
  kLenient,  // Also one dash, underscores in place of hyphens, and the value as the next word.
};

class FlagParser {
 public:
  FlagParser(FlagSyntax syntax, std::vector<FlagSpec> specs)
      : syntax_(syntax), specs_(std::move(specs)) {}

  // If `words` start with a flag of the table, sets it, removes it and its value, and returns true.
  // Throws Error for a bad or missing value.
  bool Take(std::span<const std::string_view>& words) const;

  // These return null if there is no such flag. Names have no leading dashes.
  const FlagSpec* Find(std::string_view name) const;
  const FlagSpec* FindSimilar(std::string_view name) const;

  // The name of the flag that `word` is written as, or an empty string.
  std::string NameIn(std::string_view word) const;

  // For example, "--out=DIR".
  std::string Usage(const FlagSpec& spec) const;
  // A line for each flag, whose usage is padded to `width`.
  std::string Help(size_t width) const;

 private:
  FlagSyntax syntax_;
  std::vector<FlagSpec> specs_;
};

}  // namespace confute::internal
