// Reading, parsing and deriving, for grammars in each notation.

#include <confute/confute.h>
#include <confute/for_all.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "engine/grammar/language.h"
#include "engine/support/error.h"
#include "engine/support/limits.h"

namespace confute::internal::grammar_test {
namespace {

using testing::HasSubstr;

Language& LanguageOf(const std::string& text, const std::string& start = "") {
  return SharedLanguageOf(LoadGrammar({.files = {{"g", text}}, .start = start}));
}

std::string ErrorOf(const std::string& text) try {
  LanguageOf(text);
  return "";
} catch (const Error& error) {
  return error.what();
}

struct Example {
  std::string grammar;
  std::vector<std::string> sentences;
  std::vector<std::string> others;
};

const std::vector<Example>& Examples() {
  static const std::vector<Example> kExamples = {
      // ABNF: counts, case, core rules, extension and prose.
      {"  a = 2*3DIGIT [\"x\"] ; note\n  A =/ %s\"Y\" %x41.42 0<more>\n",
       {"12", "123X", "YAB"},
       {"1", "1234", "yAB"}},
      {"a = %x80-FF / b\nb = <told elsewhere>", {"\x80"}, {"\xC2\x80", ""}},
      {"a = DIGIT\nDIGIT =/ \"z\"", {"1", "z"}, {"y"}},
      {"a = %x80-10FFFF", {"\xC2\x80"}, {"\x80", "\xED\xA0\x80"}},
      // Left and right recursion, ambiguity, cycles and empty rules.
      {"e = e \"+\" e / e / n / \"(\" e \")\"\nn = *DIGIT", {"", "+", "1+(2+3)++4"}, {"(", "1)"}},
      {"a = b b \"x\" a / \"\"\nb = *c\nc = [\"y\"] b", {"", "xyyxx"}, {"y"}},
      // EBNF: numbers, constraints, classes and exceptions.
      {"[1] a ::= n - ('x' | 'if') [ WFC: Some Rule ]\n[2a] n ::= [a-z#x5F]+ /* c */",
       {"i", "iff", "_"},
       {"if", "x", ""}},
      {"c ::= '<' (x* - (x* '--' x*)) '>'\nx ::= [^<>] - 'q'", {"<>", "<a-b->"}, {"<a--b>", "<q>"}},
      {"a ::= b [01]\nb ::= 'x' |", {"x0", "1"}, {"x"}},
      // ANTLR: keywords that look like names, the longest match and hidden tokens.
      {"grammar G; s : ('if' ID | ID '=' ID)+ EOF; ID : [a-z]+; WS : ' '+ -> skip; C : '/*' .*? "
       "'*/' -> channel(HIDDEN);",
       {"if a", "ifa=b", "a /* */ = /**/ b if c"},
       {"ifa", "if=a", "a=b */"}},
      {"grammar G; options { caseInsensitive = true; } s[int x] returns [int y] : l+=A* # one | "
       "~(A | 'b') {go(\"}\");} # two;"
       "A : 'a'; B : 'b'; C : 'c'..'d' | '\\u{1F600}' | [\\p{Nd}\\-];",
       {"", "aA", "D", "\xF0\x9F\x98\x80", "7", "-"},
       {"b", "cc"}},
      {"grammar G; s : F; A : '\\uD83D\\uDE00' -> Type(F); fragment F : 'f';",
       {"\xF0\x9F\x98\x80"},
       {"f"}},
      {"grammar G; s : N (';' | EOF) s?; N : '(' N* ')';", {"(()())", "();();"}, {"(()", "()()"}},
      {"parser grammar P; s : (TEXT | OPEN NAME CLOSE | NOTE)*;\n"
       "lexer grammar L; OPEN : '<' -> pushMode(TAG); START : '#' -> more, mode(LINE); TEXT : "
       "~[<#]+;\n"
       "mode TAG; CLOSE : '>' -> popMode; NAME : [a-z]+; ALIAS : [0-9] -> type(NAME); S : ' ' -> "
       "skip;\n"
       "mode LINE; NOTE : '!' -> mode(DEFAULT_MODE); ANY : . -> more;",
       {"a b< x >#<!<1>"},
       {"<a b>", "#x"}},
  };
  return kExamples;
}

TEST(Grammars, AcceptTheirSentencesAndNoOthers) {
  for (const Example& example : Examples()) {
    Language& language = LanguageOf(example.grammar);
    for (const std::string& text : example.sentences)
      EXPECT_TRUE(language.IsSentence(text)) << example.grammar << "\n" << text;
    for (const std::string& text : example.others)
      EXPECT_FALSE(language.IsSentence(text)) << example.grammar << "\n" << text;
  }
}

TEST(Grammars, ReadTheSameHoweverTheyWereSaved) {
  for (const Example& example : Examples()) {
    for (const char* line_end : {"\r\n", "\r", " \t\n\n"}) {
      Language& language =
          LanguageOf("\xEF\xBB\xBF\n" + absl::StrReplaceAll(example.grammar, {{"\n", line_end}}));
      EXPECT_EQ(language.Fold("bytes"), LanguageOf(example.grammar).Fold("bytes"));
    }
  }
}

TEST(Grammars, MistakesAreNamedWithTheirLines) {
  const std::pair<std::string, std::string> mistakes[] = {
      {"a = b\nb = nmae\nname = \"x\"", "g:2: the rule nmae is not defined; did you mean name?"},
      {"a = \"x\" / b\n\nb = \"(\" b \")\"", "g:3: the rule b cannot end"},
      {"a = \"x\"\nA = \"y\"", "g:2: A is already defined at g:1"},
      {"a = \"x\"\nb = (a\nc = a", "g:2: a bracket is not closed"},
      {"a = \"x\"\nb = \"y", "g:2: a string is not closed"},
      {"a = \n b = \"y\"", "g:2: expected a name, a string"},
      {"a = 3*2\"x\"", "g:1: 3*2 asks for more"},
      {"a = 100001\"x\"", "g:1: the number 100001 is over the limit"},
      {"a = 100000b\nb = 100000\"x\"", "the shortest text of this rule takes over"},
      {"a = <a name>", "g:1: <a name> is only a description, and a cannot do without it"},
      {"a = " + std::string(1000, '('), "g:1: this is nested more than 100 deep"},
      {"a ::= b\nb ::= [z-a]", "g:2: a range ends before it starts"},
      {"options { caseInsensitive = true }\ns : 'a';", "g:1: expected ';'"},
      {"a ::= 'ab' - 'ab'", "g:1: no text was found for a"},
      {"grammar G;\ns : A\nA : 'a';", "g:3: the rule before this one does not end with ';'"},
      {"grammar G;\ns : B;\nA : 'a';", "g:2: the rule B is not defined"},
      {"grammar G;\ns : A;\nA : A? 'a';", "g:3: a token's rule cannot start with itself"},
      {"grammar G;\ns : B;\nA : 'a'; B : 'a';", "g:2: no text was found for s"},
      {"lexer grammar G;\nA : 'a';", "this grammar has only tokens"},
      {"parser grammar G;\noptions { tokenVocab = Gone; }\ns : A;",
       "g:2: Gone.g4 is not beside this grammar"},
      {std::string("a\0 \0=\0", 6), "it may be UTF-16"},
  };
  for (const auto& [grammar, message] : mistakes)
    EXPECT_THAT(ErrorOf(grammar), HasSubstr(message)) << grammar;
}

// Each part's children lie within it, in order.
void CheckShape(const ParseTree& tree) {
  for (PartId id = 0; id < tree.size(); ++id) {
    uint32_t at = tree[id].begin;
    for (const PartId child : tree.Children(id))
      CONFUTE_CHECK_LE(std::exchange(at, tree[child].end), tree[child].begin);
    CONFUTE_CHECK(at <= tree[id].end && tree[id].end <= tree.text.size() &&
                  tree.After(id) <= tree.size());
  }
}

TEST(Grammars, DerivedAndSplicedTextsParse) {
  for (const Example& example : Examples()) {
    Language& language = LanguageOf(example.grammar);
    const auto property = [&](uint64_t seed) {
      Random random(seed);
      ParseTree tree = language.Parse(language.Fold(std::to_string(seed)));
      for (int edits = 0; edits < 4; ++edits) {
        CheckShape(tree);
        CONFUTE_CHECK(language.Parse(tree.text).FindLiteral() == nullptr) << tree.text;
        const auto id = static_cast<PartId>(random.Below(tree.size()));
        const auto fragment = language.Derive(tree[id].symbol, tree, tree.SlotOf(id), random,
                                              {.budget = random.Below(9)});
        if (fragment) tree = language.Replace(tree, tree.SlotOf(id), *fragment).value_or(tree);
        tree = language.Reparse(tree, Corrupt(tree.text, random)).value_or(tree);
      }
    };
    EXPECT_TRUE(ForAll({.seed = 1, .runs = 150}, gen::Any<uint64_t>(), property))
        << example.grammar;
  }
}

TEST(Grammars, AnyTextGetsATreeThatIsWholeOnlyForASentence) {
  for (const Example& example : Examples()) {
    Language& language = LanguageOf(example.grammar);
    const auto property = [&](uint64_t seed) {
      Random random(seed);
      const std::string text =
          Corrupt(Corrupt(language.Fold(std::to_string(seed)), random), random);
      const ParseTree tree = language.Parse(text);
      CheckShape(tree);
      CONFUTE_CHECK_EQ(tree.text, text);
      CONFUTE_CHECK_EQ(tree.FindLiteral() == nullptr, language.IsSentence(text));
    };
    EXPECT_TRUE(ForAll({.seed = 1, .runs = 150}, gen::Any<uint64_t>(), property))
        << example.grammar;
  }
}

TEST(Grammars, ATextPastTheLimitIsToldFromOneWithAnError) {
  Language& language = LanguageOf("a = *b\nb = c / \"y\"\nc = d / \"z\"\nd = \"x\" / \"w\"");
  const ParseTree tree = language.Parse(std::string(kMaxParseItems / 8, 'x'));
  EXPECT_TRUE(tree.is_past_limit);
  ASSERT_NE(tree.FindLiteral(), nullptr);
  EXPECT_GT(tree.FindLiteral()->begin, 1'000'000);
  EXPECT_EQ(tree[0].end, tree.text.size());
  EXPECT_FALSE(language.Parse("x?x").is_past_limit);
}

TEST(Grammars, OnlyWhatDoesNotFitIsLiteral) {
  Language& language =
      LanguageOf("grammar G; s : (ID '=' ID ';')*; ID : [a-z]+; WS : ' ' -> skip;");
  const ParseTree tree = language.Parse("a=b; c=?d; e=f; g=h; ;= i=j; k=l;");
  std::vector<std::string_view> literals;
  for (PartId id = 0; id < tree.size(); ++id) {
    if (tree[id].IsLiteral()) literals.push_back(tree.TextOf(id));
  }
  EXPECT_THAT(literals, testing::ElementsAre("?", " ;="));
}

// The parser gives up after a number of steps for each unit, so these take linear time.
TEST(Grammars, LongTextsParseWithinTheBudget) {
  std::string sum = "1";
  for (int i = 0; i < 10'000; ++i) sum += "+1";
  for (const char* grammar : {"e = e \"+\" e / \"1\"", "e = \"1\" [\"+\" e]", "e = [e \"+\"] \"1\"",
                              "e = *(*(\"1\" / \"+\"))"})
    EXPECT_EQ(LanguageOf(grammar).Parse(sum).FindLiteral(), nullptr) << grammar;
  const std::string nested = std::string(50'000, '(') + std::string(50'000, ')');
  EXPECT_EQ(LanguageOf("e = [\"(\" e \")\"]").Parse(nested).FindLiteral(), nullptr);
}

}  // namespace
}  // namespace confute::internal::grammar_test
