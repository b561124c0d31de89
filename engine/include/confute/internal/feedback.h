// What a property can tell the fuzzer, beyond the code that it reaches.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace confute::internal {

void NoteLabel(std::string_view label);
void NoteScore(double score);

struct CommandTally {
  std::string_view name;
  uint64_t runs;
  uint64_t skips;  // How often it was drawn while it could not run.
};

inline constexpr size_t kMaxCommands = 256;

// Returns a tally for each command of a machine. The address of `names` identifies the machine.
std::span<CommandTally> TalliesOf(std::span<const std::string_view> names);

}  // namespace confute::internal
