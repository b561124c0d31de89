// Holds the labels, scores and command counts that properties have reported in this process.
#pragma once

#include <confute/internal/feedback.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace confute::internal {

struct Feedback {
  static constexpr size_t kMaxLabels = 2048;

  struct Label {
    uint64_t hash;
    uint64_t cases;  // How many cases had this label.
    uint64_t last_case;
    size_t size;
    char text[64];

    std::string_view name() const { return {text, size}; }
  };

  // Numbers the running case, from 1. Zero when nothing is counting.
  uint64_t current_case;
  uint64_t records;      // How often the best score has been beaten.
  uint64_t record_case;  // The last case that beat it.
  double best_score;
  Label labels[kMaxLabels];
  uint64_t scheduled_calls;
  uint64_t scheduling_points;
  size_t command_count;
  const std::string_view* command_keys[kMaxCommands];
  CommandTally commands[kMaxCommands];
};

extern constinit Feedback feedback;

}  // namespace confute::internal
