// Runs steps one after another, and checks each against the model.
#pragma once

#include <confute/internal/machine.h>

#include <string_view>

namespace confute::internal {

enum class ThreadMode : uint8_t { kScheduled, kFree };

// Calls into the system from the property's own thread.
template <class Call>
void RunOnMainThread(ThreadMode mode, const Call& call) {
  mode == ThreadMode::kScheduled ? RunAlone(call) : call();
}

// Returns the model after them.
std::unique_ptr<AnyModel> RunSteps(const RunContext& context, const AnyCalls& steps,
                                   ThreadMode mode);

[[noreturn]] void FailProgram(const RunContext& context, std::string_view cause,
                              std::string_view details);

}  // namespace confute::internal
