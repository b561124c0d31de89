// The memory that AFL++'s process shares with a fuzzer, so that the fuzzer can make its mutants.
//
// The mutator needs the choices of a case, which only a run of the property gives. So it stays in
// the fuzzer, and makes the next mutant at the end of each run. The two processes take turns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace confute::internal {

struct AflChannel {
  // The environment variable that holds the number of the memory's file. It changes with the
  // layout.
  static constexpr const char* kVariable = "CONFUTE_AFL_CHANNEL_1";
  static constexpr size_t kMaxSize = size_t{1} << 20;  // AFL++'s own limit.

  struct Input {
    size_t size;
    char bytes[kMaxSize];

    std::string_view view() const { return {bytes, size}; }
    void Set(std::string_view input) { size = input.copy(bytes, kMaxSize); }
  };

  // AFL++'s side writes these.
  bool wants_mutant;  // Clear for the runs that AFL++ makes by itself.
  bool is_entry_new;
  uint64_t seed;
  size_t max_size;
  Input entry;
  Input other_entry;

  // The fuzzer's side writes these.
  bool has_answered;
  Input mutant;  // Empty once it has been taken.
};

}  // namespace confute::internal
