// Lets an engine that was built without MSan serve code that was built with it.
//
// MSan does not see what such an engine writes, so its checks in functions like memcmp and write
// would raise false alarms. They are off while the engine runs, as libFuzzer has them for itself.
#pragma once

#include <cstddef>
#include <cstdint>

namespace confute::internal {

// Whether the program has MSan, and the engine was built without it.
bool IsEngineHiddenFromMsan();

// Turns those checks off or on for this thread, until the end of the scope.
class MsanChecks {
 public:
  enum State { kOff, kOn };

  explicit MsanChecks(State state);
  MsanChecks(const MsanChecks&) = delete;
  MsanChecks& operator=(const MsanChecks&) = delete;
  ~MsanChecks();

 private:
  State previous_;
};

// Tells MSan that the engine has written this memory.
void MarkInitialized(const void* memory, size_t size);

[[gnu::always_inline]] inline int CallHarness(int (*harness)(const uint8_t* data, size_t size),
                                              const uint8_t* data, size_t size) {
  MarkInitialized(data, size);
  const MsanChecks checks(MsanChecks::kOn);
  return harness(data, size);
}

}  // namespace confute::internal
