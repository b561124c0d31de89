// Two grammars written with generators, each testing a small program with one bug.
//
// A rule is a function, and rules call each other. LeafOrBranch gives them one budget, so that
// every sentence ends. A failure shrinks along the grammar, and so stays well formed.

#include <confute/confute.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gen = confute::gen;
using confute::Source;

// JSON.

std::string JsonValues(Source& s);

std::string JsonStrings(Source& s) {
  std::string text = "\"";
  for (const char c : s.Draw(gen::Text({.alphabet = "abc \\\"/"}))) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return text + '"';
}

std::string JsonMembers(Source& s) {
  const std::string key = s.Draw("key", JsonStrings);
  return key + ":" + s.Draw("value", JsonValues);
}

auto Bracketed(char open, confute::Gen<std::string> items, char close) {
  return gen::Map(gen::Vectors(std::move(items)), [=](const std::vector<std::string>& all) {
    std::string text(1, open);
    for (const std::string& item : all) (text += text.size() > 1 ? "," : "") += item;
    return text + close;
  });
}

std::string JsonValues(Source& s) {
  static const auto kScalars =
      gen::OneOf(gen::Elements({"null", "true", "false"}), JsonStrings,
                 gen::Map(gen::Any<int>(), [](int number) { return std::to_string(number); }));
  static const auto kCompounds =
      gen::OneOf(Bracketed('[', JsonValues, ']'), Bracketed('{', JsonMembers, '}'));
  return s.Draw(gen::LeafOrBranch(kScalars, kCompounds, {.max_size = 20}));
}

// Drops the spaces outside strings. The bug: it takes \\" for an escaped quote.
std::string Minify(std::string_view json) {
  std::string result;
  bool is_in_string = false;
  for (const char c : json) {
    if (c == '"' && !result.ends_with('\\')) is_in_string = !is_in_string;
    if (c != ' ' || is_in_string) result += c;
  }
  return result;
}

CONFUTE_PROPERTY(CompactJsonStaysAsItIs, (const std::string& json), With<"json">(JsonValues)) {
  CONFUTE_CHECK_EQ(Minify(json), json);
}

// Arithmetic. Each expression comes with its value, which the grammar knows by construction.

struct Expression {
  std::string text;
  uint64_t value;
  bool is_sum;
};

std::string Operand(const Expression& operand, bool binds_tighter) {
  return operand.is_sum && binds_tighter ? "(" + operand.text + ")" : operand.text;
}

auto Expressions() {
  const auto digits = gen::Map(gen::Integers(0U, 9U), [](unsigned digit) {
    return Expression{std::to_string(digit), digit, false};
  });
  return gen::Recursive(digits, [](const confute::Gen<Expression>& operands) {
    return [operands](Source& s) {
      const Expression a = s.Draw("left", operands);
      const char sign = s.Draw("sign", gen::Elements("+-*"));
      const Expression b = s.Draw("right", operands);
      const uint64_t sum = sign == '+' ? a.value + b.value : a.value - b.value;
      return Expression{Operand(a, sign == '*') + sign + Operand(b, sign != '+'),
                        sign == '*' ? a.value * b.value : sum, sign != '*'};
    };
  });
}

// The bug: it groups a-b-c as a-(b-c).
class Calculator {
 public:
  explicit Calculator(std::string_view text) : rest_(text) {}

  uint64_t Sum() {
    const uint64_t left = Product();
    if (Take('+')) return left + Sum();
    return Take('-') ? left - Sum() : left;
  }

 private:
  uint64_t Product() {
    const uint64_t left = Atom();
    return Take('*') ? left * Product() : left;
  }

  uint64_t Atom() {
    const uint64_t value = Take('(') ? Sum() : rest_.front() - '0';
    rest_.remove_prefix(1);
    return value;
  }

  bool Take(char c) {
    const bool is_next = rest_.starts_with(c);
    if (is_next) rest_.remove_prefix(1);
    return is_next;
  }

  std::string_view rest_;
};

CONFUTE_PROPERTY(CalculatorIsRight, (const Expression& expression),
                 With<"expression">(Expressions())) {
  CONFUTE_CHECK_EQ(Calculator(expression.text).Sum(), expression.value);
}
