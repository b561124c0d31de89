#include <confute/internal/contest.h>

#include <sstream>

#include "engine/stress/compare/difference.h"
#include "engine/stress/compare/excerpt.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

std::string OutputOf(Solution solution, const std::string& input) {
  std::istringstream in(input);
  std::ostringstream out;
  solution(in, out);
  return std::move(out).str();
}

}  // namespace

void CheckSolutions(const std::string& input, const char* file, int line, Unwinding unwinding,
                    Solution user, Solution correct, const CompareOptions& options) {
  const std::string expected = OutputOf(correct, input);
  const std::string found = OutputOf(user, input);
  const std::optional<std::string> difference = FindDifference(found, expected, options);
  if (!difference) return;
  std::string details = Format("{}\n{}{}{}", *difference, Excerpt("Input", input),
                               Excerpt("Your output", found), Excerpt("Correct output", expected));
  details.pop_back();
  FailCase("wrong answer", details, file, line, unwinding);
}

}  // namespace confute::internal
