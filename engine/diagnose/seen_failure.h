// A failure that a fuzzer or a random test saw, before its input is run in a fresh process.
#pragma once

#include <string>

#include "engine/failure/failure.h"

namespace confute::internal {

struct SeenFailure {
  std::string file;  // Empty if the input is in no file.
  Failure failure;
  std::string input = {};
  std::string save_error = {};  // Why the input could not be saved.
};

}  // namespace confute::internal
