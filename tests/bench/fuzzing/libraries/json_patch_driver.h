// A JSON document and a patch as plain data, and what is done with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace json_patch_driver {

struct Array;
struct Object;
struct Member;
using Value = std::variant<std::monostate, bool, int64_t, double, std::string, Array, Object>;

struct Array {
  std::vector<Value> items;
};

struct Object {
  std::vector<Member> members;
};

struct Member {
  std::string key;
  Value value;
};

// An index in 0..kMaxIndex, or a key.
using Token = std::variant<int, std::string>;
inline constexpr int kMaxIndex = 15;

inline constexpr const char* kVerbs[] = {"add", "remove", "replace", "move", "copy", "test"};
inline constexpr int kLastVerb = std::size(kVerbs) - 1;

struct Operation {
  int verb;  // 0..kLastVerb
  std::vector<Token> path;
  std::vector<Token> from;
  Value value;
};
inline constexpr size_t kMaxOperations = 16;

// Applies each operation that is valid, then diffs, merges, flattens, prints and parses the result.
void Drive(const Value& document, const std::vector<Operation>& operations);

}  // namespace json_patch_driver
