// The races that a user has told ThreadSanitizer to ignore, by its options or its annotations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/failure/stack.h"

namespace confute::internal {

struct Suppression {
  std::string pattern;
  bool is_for_top_frame = false;

  // As in the sanitizers, `*` is any text, and `^` and `$` are the ends of the name.
  bool Matches(std::string_view name) const;
};

// Returns those that concern races. Throws an Error that starts with `file` and the line.
std::vector<Suppression> ParseSuppressions(std::string_view text, std::string_view file);

// Reads TSAN_OPTIONS and the program's defaults. Throws an Error.
void LoadSuppressions();

bool AreStacksSuppressed(const RawStack& first, const RawStack& second);
// Whether a suppression names the global variable at this address.
bool IsVariableSuppressed(uintptr_t address);

// Any thread may call this, at any time.
void NoteBenignRace(uintptr_t address, size_t size);
bool IsRaceBenign(uintptr_t address);

}  // namespace confute::internal
