// Gives access to the coverage counters that the compiler put into this program, if any.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace confute::internal {

// libFuzzer treats each of these values of a counter as a separate feature.
inline constexpr uint8_t kDistinctCounts[] = {1, 2, 3, 4, 8, 16, 32, 128};

std::span<uint8_t> EdgeCounters();
// The counters that the engine sets itself, as for labels and schedules. libFuzzer reads them too.
std::span<uint8_t> ExtraCounters();

// lld's --wrap also changes the compiler's table of blocks, which then names the wrapper.
void NoteWrappedFunction(uintptr_t wrapper, uintptr_t real);

// An address in the block that the counter with this index belongs to, in the form of a return
// address. Zero if unknown.
uintptr_t EdgeAddress(size_t index);

// The addresses of the function that this edge enters, or an empty range for any other edge. The
// end is a guess.
std::pair<uintptr_t, uintptr_t> CodeOfFunctionWithEntry(size_t index);

// The edges of the compiled function that holds a return address, the one at its entry first. None
// if it has no counters.
std::vector<uint32_t> EdgesOfFunctionAt(uintptr_t return_address);

}  // namespace confute::internal
