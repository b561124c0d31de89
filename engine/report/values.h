// Pairs a case's printed values with their names and notes, for any form of report.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/diagnose/bug.h"

namespace confute::internal {

struct NotedValue {
  std::string name;  // For a part, its path: "config.ports[2]".
  std::string type;
  std::string text;
  // A part with no name of its own: what an optional holds, or a Map was given.
  bool is_inner = false;
  // A draw that went into a value that cannot be printed.
  bool is_hidden = false;
  bool may_matter = true;  // Neither it nor a value around it is free.
  bool is_free = false;
  std::optional<std::pair<std::string, std::string>> failing_range;
  std::optional<FreeTail> free_tail;
  size_t size = 0;  // Of a string with a free tail.
  std::string must_equal;
  std::vector<NotedValue> parts;  // Those that are hidden or have a note, at any depth.
};

// The outermost draws, in order.
std::vector<NotedValue> NoteValues(const PrintedCase& printed, const Explanation& explanation = {});

// For a summary: "<Port> from 8080".
std::string TextWithDraws(const NotedValue& value);

}  // namespace confute::internal
