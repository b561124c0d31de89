// Runs steps one after another, and checks each against the model.
#pragma once

#include <confute/internal/machine.h>

#include <string_view>

namespace confute::internal {

enum class Pace : uint8_t { kScheduled, kFree };

// Calls into the system from the property's own thread.
template <class Call>
void RunOnMainThread(Pace pace, const Call& call) {
  pace == Pace::kScheduled ? RunAlone(call) : call();
}

// Returns the model after them.
std::unique_ptr<AnyModel> RunSteps(const Subject& subject, const AnyCalls& steps, Pace pace);

[[noreturn]] void FailProgram(const Subject& subject, std::string_view cause,
                              std::string_view details);

}  // namespace confute::internal
