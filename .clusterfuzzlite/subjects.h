// The code under test, behind standard types: it is compiled with its namespace renamed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace subjects {

// One draw. Its bounds are `a` and `b`, in either order.
struct Request {
  enum class Kind : uint8_t { kUnsigned, kSigned, kFloat, kText, kList };

  Kind kind;
  int64_t a;
  int64_t b;
};

struct Decoded {
  std::vector<std::string> values;
  bool is_within_bounds = true;
  std::string encoded;  // The same choices as bytes again.
};

Decoded Decode(const std::vector<Request>& requests, std::string_view input);
Decoded DecodeAsProvider(const std::vector<Request>& requests, std::string_view input);

struct RegexSample {
  std::string text;
  std::string refusal;  // Why the same regex does not match the text, if it does not.
};

enum class Notation : uint8_t { kAbnf, kEbnf, kAntlr };

struct GrammarSample {
  std::string sentence;   // Made from the text.
  bool is_parsed;         // Whether the grammar's own parser does not refuse that.
  std::string tree_text;  // Of the text's own parse.
};

// These give nothing if the parser refuses its input.
std::optional<RegexSample> SampleRegex(std::string_view regex, std::string_view input);
std::optional<GrammarSample> SampleGrammar(Notation notation, const std::string& grammar,
                                           std::string_view text);
std::optional<std::string> ReformatTextCase(std::string_view text);
std::optional<std::string> ReformatTotals(std::string_view text);
std::optional<std::string> ReformatFailureRecord(std::string_view text);
// Whether a file of ThreadSanitizer's suppressions hides a race in `function`.
std::optional<bool> IsSuppressed(std::string_view file, std::string_view function);
// The arguments that are left for libFuzzer.
std::optional<std::vector<std::string>> PassFlags(const std::vector<std::string>& arguments);

}  // namespace subjects
