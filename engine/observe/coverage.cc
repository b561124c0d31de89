#include "engine/observe/coverage.h"

#include <confute/internal/property.h>
#include <unwind.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "absl/container/flat_hash_map.h"

// The linker defines these around the sections that -fsanitize=fuzzer fills.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::weak, gnu::visibility("hidden")]] extern uint8_t __start___sancov_cntrs[];
[[gnu::weak, gnu::visibility("hidden")]] extern uint8_t __stop___sancov_cntrs[];
[[gnu::weak, gnu::visibility("hidden")]] extern const uintptr_t __start___sancov_pcs[];
[[gnu::weak, gnu::visibility("hidden")]] extern const uintptr_t __stop___sancov_pcs[];
[[gnu::weak]] extern uint8_t __start___libfuzzer_extra_counters[];
[[gnu::weak]] extern uint8_t __stop___libfuzzer_extra_counters[];
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace confute::internal {
namespace {

// An entry of the compiler's PC table, which has one for each counter, function by function.
struct Block {
  uintptr_t address;
  uintptr_t flags;

  bool is_entry() const { return (flags & 1) != 0; }
};

std::span<const Block> Blocks() {
  return {reinterpret_cast<const Block*>(+__start___sancov_pcs),
          reinterpret_cast<const Block*>(+__stop___sancov_pcs)};
}

constinit std::pair<uintptr_t, uintptr_t> wrapped_function;

}  // namespace

std::span<uint8_t> EdgeCounters() { return {+__start___sancov_cntrs, +__stop___sancov_cntrs}; }

std::span<uint8_t> ExtraCounters() {
  return {+__start___libfuzzer_extra_counters, +__stop___libfuzzer_extra_counters};
}

// This uses malloc, since the linker may take a container's code from the target, where it has
// counters.
CoveragePause::CoveragePause() : counters_(std::malloc(EdgeCounters().size() + 1)) {
  if (counters_ != nullptr && !EdgeCounters().empty())
    std::memcpy(counters_, EdgeCounters().data(), EdgeCounters().size());
}

CoveragePause::~CoveragePause() {
  if (counters_ != nullptr && !EdgeCounters().empty())
    std::memcpy(EdgeCounters().data(), counters_, EdgeCounters().size());
  std::free(counters_);
}

void NoteWrappedFunction(uintptr_t wrapper, uintptr_t real) { wrapped_function = {wrapper, real}; }

uintptr_t EdgeAddress(size_t index) {
  if (index >= Blocks().size()) return 0;
  const uintptr_t address = Blocks()[index].address;
  return (address == wrapped_function.first ? wrapped_function.second : address) + 1;
}

std::pair<uintptr_t, uintptr_t> CodeOfFunctionWithEntry(size_t index) {
  constexpr uintptr_t kMaxLastBlock = 1024;
  if (index >= Blocks().size() || !Blocks()[index].is_entry()) return {};
  const uintptr_t begin = EdgeAddress(index) - 1;
  uintptr_t last = begin;
  while (++index < Blocks().size() && !Blocks()[index].is_entry())
    last = std::max(last, Blocks()[index].address);
  const uintptr_t next = index < Blocks().size() ? Blocks()[index].address : 0;
  return {begin, next > last ? std::min(next, last + kMaxLastBlock) : last + kMaxLastBlock / 4};
}

std::vector<uint32_t> EdgesOfFunctionAt(uintptr_t return_address) {
  static const auto* const entries = [] {
    auto* const by_address = new absl::flat_hash_map<uintptr_t, uint32_t>;
    for (uint32_t edge = 0; edge < Blocks().size(); ++edge) {
      if (Blocks()[edge].is_entry()) by_address->emplace(Blocks()[edge].address, edge);
    }
    return by_address;
  }();
  const auto entry = entries->find(reinterpret_cast<uintptr_t>(
      _Unwind_FindEnclosingFunction(reinterpret_cast<void*>(return_address))));
  if (entry == entries->end()) return {};
  std::vector<uint32_t> edges = {entry->second};
  for (uint32_t edge = entry->second + 1; edge < Blocks().size() && !Blocks()[edge].is_entry();
       ++edge)
    edges.push_back(edge);
  return edges;
}

}  // namespace confute::internal
