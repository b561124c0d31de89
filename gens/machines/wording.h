// How reports speak of calls, results and models.
#pragma once

#include <confute/internal/machine.h>

#include <string>

namespace confute::internal {

std::string TextOfCall(const AnyCall& call);
// " -> 1", " throws", or nothing.
std::string TextOfResult(const AnyCall& call);
std::string TextOfModel(const AnyModel& model);

// "the model expects 2", for an action whose result a model does not allow.
std::string WhyNotAllowed(const AnyCall& call, const AnyModel& before);

}  // namespace confute::internal
