// The pass on sentences, run alone.

#include <confute/gen/grammar.h>

#include <string>

#include "engine/features/grammar/grammar.h"
#include "tests/support/pass_test.h"

namespace confute::internal::pass_test {
namespace {

std::string DrawProgram(Source& s) {
  return s.Draw(gen::Grammar(R"(grammar G;
      program : statement*;
      statement : 'if' sum '{' statement* '}' | NAME '=' sum ';' | 'print' sum ';' | sum '!';
      sum : sum '+' sum | sum '/' sum | '(' sum ')' | NAME;
      NAME : [a-z]+;
      SPACE : ' ' -> skip;)"));
}

TEST_PASS(ShrinkSentences, DeletesHoistsAndTakesOtherProductions,
          R"("x=y;if z{print b;total=(c+(one/two))+d;}print x;")", R"("a/a!")") {
  CONFUTE_CHECK_EQ(DrawProgram(s).find('/'), std::string::npos);
}

}  // namespace
}  // namespace confute::internal::pass_test
