// Where the shrinking of an adopted harness's case starts.
#pragma once

#include "engine/run/probe.h"

namespace confute::internal {

// The draws after a read that the input cut short have their least values, and no edit can change
// them. Returns the case with that read filled up, if it fails alike.
Case FillShortRead(ForkedRunner& runner, const Probe& probe, const Case& start);

}  // namespace confute::internal
