// The property that a command line chose, with the settings that every command shares.
#pragma once

#include <confute/internal/property.h>

#include <string>
#include <vector>

#include "engine/diagnose/diagnoser.h"
#include "engine/flags/flags.h"

namespace confute::internal {

struct Target {
  Flags flags;
  Property property;
  // The flags that an adopted harness was set up with.
  std::vector<std::string> harness_flags = {};
  // Those that --keep_going went past. The hunt's JSON report holds them too.
  std::vector<Bug> failing_regressions = {};

  // Those of libFuzzer's flags that were given and that decide what fails, and an adopted
  // harness's own.
  std::vector<std::string> LimitFlags() const;
  // The start of a shell command that runs this property under the same limits.
  std::string Command() const;
  // Throws Error if one of libFuzzer's flags has a bad value.
  DiagnosisOptions Options() const;
};

// By --property, by being the only one, or by the program's file name. Throws Error if none fits.
Target ChooseTarget(Flags flags);

}  // namespace confute::internal
