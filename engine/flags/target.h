// The property that a command line chose, with the settings that every command shares.
#pragma once

#include <confute/internal/property.h>

#include <string>
#include <vector>

#include "engine/diagnose/diagnoser.h"
#include "engine/flags/flags.h"
#include "engine/invert/samples.h"

namespace confute::internal {

struct Target {
  Flags flags;
  Property property;
  // The flags that an adopted harness was set up with.
  std::vector<std::string> harness_flags = {};
  Samples samples = {};
  // The regressions that failed before a hunt with --keep_going. Its JSON report includes them.
  std::vector<Bug> failing_regressions = {};

  // Returns the given flags that decide what fails: libFuzzer's limits, and an adopted harness's
  // own flags.
  std::vector<std::string> LimitFlags() const;
  // The start of a shell command that runs this property under the same limits.
  std::string Command() const;
  // Throws Error if one of libFuzzer's flags has a bad value.
  DiagnosisOptions Options() const;
};

// Whether there are several properties, and the command line chooses none.
bool LeavesPropertyOpen(const Flags& flags);

// Chooses the property that --property names, or the only one, or the one that the program's file
// is named after. Throws Error if there is none.
Target ChooseTarget(Flags flags);

}  // namespace confute::internal
