// Runs steps one after another, and checks each against the model.
#pragma once

#include <confute/internal/machine.h>

#include <string_view>

namespace confute::internal {

// Returns the model after them.
std::unique_ptr<AnyModel> RunSteps(const Subject& subject, const AnyCalls& steps);

[[noreturn]] void FailProgram(const Subject& subject, std::string_view cause,
                              std::string_view details);

}  // namespace confute::internal
