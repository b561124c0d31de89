#include "engine/driver/fuzz_session.h"

#include "engine/codec/decoder.h"
#include "engine/run/fatal_hooks.h"

namespace confute::internal {
namespace {

// Clang 14's libFuzzer quits if its first inputs reach no instrumented code, as happens when a
// filter rejects them. Bytes in this section count as coverage.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(8) uint8_t run_counter[8];

}  // namespace

FuzzSession::FuzzSession(const Target& target, LastInput& last_input)
    : target_(target), last_input_(last_input), reporter_(target, last_input) {}

void FuzzSession::TestOneInput(std::string_view input) {
  if (!has_started_) [[unlikely]] {
    // Not before now: our exit handler must be registered after libFuzzer's, to run ahead of it.
    has_started_ = true;
    SetSupervisor(&reporter_);
    InstallFatalHooks();
  }
  last_input_.size = input.copy(last_input_.bytes, kMaxInputBytes);
  last_input_.is_running = true;
  reporter_.OnNewRun();
  run_counter[0] = 1;
  Decoder decoder(last_input_.view());
  Chooser chooser(*tape_, decoder);
  Execute(target_.property, chooser);
  last_input_.is_running = false;
}

size_t FuzzSession::Mutate(std::string_view input, std::span<char> out, uint64_t seed) {
  if (!dictated_.empty()) [[unlikely]]
    return dictated_.copy(out.data(), out.size());
  return mutator_.Mutate(input, last_run(), out, seed);
}

size_t FuzzSession::CrossOver(std::string_view first, std::string_view second, std::span<char> out,
                              uint64_t seed) {
  return dictated_.empty() ? mutator_.CrossOver(first, second, last_run(), out, seed) : 0;
}

}  // namespace confute::internal
