// Confirms each failure of an adopted harness by running the encoded bytes.
//
// Such a harness can see more than its choices: the size of its input, and the bytes themselves. So
// a failure counts only if it came from the very bytes that its recorded case encodes to. A file
// written from that case then fails in the harness's original build too.
#pragma once

#include <memory>

#include "engine/run/runner.h"

namespace confute::internal {

std::unique_ptr<Runner> VerifyOnBytes(std::unique_ptr<Runner> runner);

}  // namespace confute::internal
