// Looks at many cases of a property: what they hold, and where their generators are an obstacle.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/coverage/blockers.h"

namespace confute::internal {

struct SurveyedCase {
  Verdict verdict;
  std::string reason;  // Why it was rejected, or how it failed.
  PrintedCase printed;
  std::vector<std::string> labels;
  Duration time;
};

struct GeneratorObstacles {
  struct Rejection {
    std::string reason;
    size_t count;
    size_t cases;
  };
  struct UnusedAlternative {
    ValueOfCase value;
    uint64_t index;
    size_t draws;  // Of the others, in cases that were not rejected.
  };

  std::vector<Rejection> rejections;
  std::vector<UnusedAlternative> alternatives;
};

// Each of these runs its cases for a limited time, and so may return fewer.
std::vector<SurveyedCase> SurveyInputs(Runner& runner, const std::vector<std::string>& inputs);
std::vector<SurveyedCase> SurveyRandomCases(Runner& runner, uint64_t seed);

// `corpus` has the cases that a fuzzer has found, which may draw what random ones do not.
GeneratorObstacles FindObstacles(const std::vector<SurveyedCase>& random,
                                 const std::vector<SurveyedCase>& corpus);

}  // namespace confute::internal
