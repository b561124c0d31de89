// Properties that take one document, for test_samples.py and test_grammars.py.

#include <confute/confute.h>
#include <confute/gen/grammar.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>

namespace gen = confute::gen;

namespace {

bool Has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

// Appends the document to the file "seen", with a zero byte after it.
void Record(std::string_view document) {
  std::FILE* const file = std::fopen("seen", "a");
  std::fwrite(document.data(), 1, document.size(), file);
  std::fputc(0, file);
  std::fclose(file);
}

auto FromEnvironment() {
  const char* const share = std::getenv("OFF_GRAMMAR");
  return gen::GrammarFile(std::getenv("GRAMMAR"),
                          {.off_grammar = share == nullptr ? 0 : std::atof(share)});
}

std::string Sums(confute::Source& s) {
  const auto number = gen::Map(gen::Integers(0, 99), [](int n) { return std::to_string(n); });
  const auto sum = [](confute::Source& s) {
    const std::string left = s.Draw("left", Sums);
    return "(" + left + " + " + s.Draw("right", Sums) + ")";
  };
  return s.Draw(gen::LeafOrBranch(number, sum, {.max_size = 10}));
}

}  // namespace

CONFUTE_PROPERTY(Text, (const std::string& text)) {
  Record(text);
  CONFUTE_CHECK(!Has(text, "a needle"));
}

CONFUTE_PROPERTY(Mixed,
                 (const std::vector<int>& sizes, std::span<const uint8_t> bytes, bool is_strict)) {
  const std::string text(bytes.begin(), bytes.end());
  Record(text);
  CONFUTE_CHECK(!Has(text, "a needle") || !is_strict) << sizes.size();
}

CONFUTE_PROPERTY(Digits, (const std::string& digits),
                 With<"digits">(gen::Text({.alphabet = "0123456789"}))) {
  Record(digits);
}

CONFUTE_PROPERTY(TwoStrings, (const std::string& a, const std::string& b)) { Record(a + b); }

CONFUTE_PROPERTY(Function, (const std::string& sum), With<"sum">(Sums)) { Record(sum); }

CONFUTE_PROPERTY(Sentences, (const std::string& name, const std::string& text),
                 With<"text">(FromEnvironment())) {
  Record(text);
  CONFUTE_CHECK(!Has(text, "null]") || !text.starts_with('{')) << name;
}

CONFUTE_PROPERTY(DrawnInTheBody, (confute::Source & s)) {
  const std::string text = s.Draw("text", FromEnvironment());
  CONFUTE_CHECK(!Has(text, "null]") || !text.starts_with('{'));
}

CONFUTE_PROPERTY(Keyword, (const std::string& text), With<"text">(FromEnvironment())) {
  const size_t begin = text.find('"') + 1;
  CONFUTE_CHECK_NE(text.substr(begin, text.find('"', begin) - begin), "a_rather_long_password");
}
