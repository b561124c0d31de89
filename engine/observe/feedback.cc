#include "engine/observe/feedback.h"

namespace confute::internal {

constinit Feedback feedback{};

std::span<CommandTally> TalliesOf(std::span<const std::string_view> names) {
  size_t first = 0;
  while (first < feedback.command_count && feedback.command_keys[first] != names.data()) ++first;
  if (first == feedback.command_count) {
    // When the table is full, forget the earlier machines.
    if (first + names.size() > kMaxCommands) first = 0;
    feedback.command_count = first + names.size();
    for (size_t i = 0; i < names.size(); ++i) {
      feedback.command_keys[first + i] = &names[i];
      feedback.commands[first + i] = {names[i], 0, 0};
    }
  }
  return {feedback.commands + first, names.size()};
}

}  // namespace confute::internal
