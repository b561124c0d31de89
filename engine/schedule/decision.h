// The words of a schedule. docs/formats.md describes them.
#pragma once

#include <confute/internal/threads.h>

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace confute::internal {

// The property's own thread is 0, and the others count up as they start.
using ThreadId = uint32_t;

// How far a thread has come. Only synchronizing operations advance `point`, so that a position
// survives a change in the plain work before it.
struct ThreadPosition {
  ThreadId thread = 0;
  uint32_t point = 0;
  uint32_t offset = 0;  // The plain accesses and the stops since that point.

  friend auto operator<=>(const ThreadPosition&, const ThreadPosition&) = default;
};

// Something that goes otherwise than it would by default.
struct Decision {
  enum class Topic : char {
    kNextThread = '>',
    kStore = '<',  // How many stores an atomic operation goes back, of those that it may.
    kSpurious = '!',
    kWaiter = '?',  // Which thread a notification wakes.
  };

  ThreadPosition at;
  Topic topic;
  uint32_t value;
  // How a state machine's program would say the same, if it can. A run ignores it.
  std::optional<Switch> in_program = std::nullopt;
};

// From this step on, random decisions come from this seed.
struct ScheduleSeed {
  uint32_t first_step;
  std::string_view letters;
};

struct ScheduleWords {
  std::vector<Decision> decisions;
  std::vector<ScheduleSeed> seeds;
};

// The seeds refer to `text`.
ScheduleWords ReadSchedule(std::string_view text);
std::string WriteSchedule(const ScheduleWords& words);
std::string WordOf(const Decision& decision);

}  // namespace confute::internal
