// The edge counters that the compiler put into this program, if it did.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace confute::internal {

std::span<uint8_t> EdgeCounters();
// Those that are set by hand, as for labels and schedules, and that libFuzzer reads too.
std::span<uint8_t> ExtraCounters();

// An address in the block that the counter with this index belongs to, in the form of a return
// address. Zero if unknown.
uintptr_t EdgeAddress(size_t index);

}  // namespace confute::internal
