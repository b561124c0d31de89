// Drives Boost's interval containers. provider_icl.cc makes the same values.

#include <confute/confute.h>

#include "icl_driver.h"

namespace gen = confute::gen;
using namespace icl_driver;  // NOLINT(google-build-using-namespace)

static Step Steps(confute::Source& s) {
  const int action = s.Draw("action", gen::Integers(0, kLastAction));
  const int lower = s.Draw("lower", gen::Integers(0, kMaxPoint));
  return {action, lower, s.Draw("upper", gen::Integers(lower, kMaxPoint)),
          s.Draw("bounds", gen::Integers(0, 3)),
          s.Draw("amount", gen::Integers(-kMaxAmount, kMaxAmount))};
}

CONFUTE_PROPERTY(Icl, (const std::vector<Step>& steps),
                 With<"steps">(gen::Vectors(Steps, {.max_size = kMaxSteps}))) {
  Drive(steps);
}
