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
  // Set for a part with no name of its own, such as the value in an optional or the input of a Map.
  bool is_inner = false;
  // Set for a draw that went into a value that cannot be printed.
  bool is_hidden = false;
  bool may_matter = true;  // Neither it nor a value around it is free.
  bool is_free = false;
  std::optional<std::pair<std::string, std::string>> failing_range;
  std::optional<FreeTail> free_tail;
  size_t size = 0;  // The size of the string, if it has a free tail.
  std::string must_equal;
  std::optional<SentencePattern> pattern;
  std::optional<ByteMap> byte_map;
  std::vector<std::string> checksums_in;  // The names of the map's outside checksums.
  std::vector<NotedValue> parts;          // The parts at any depth that are hidden or have a note.
};

// Returns the outermost draws, in order.
std::vector<NotedValue> NoteValues(const PrintedCase& printed, const Explanation& explanation = {});

// Returns the path of a node, such as "config.ports[2]".
std::string PathOf(const PrintedCase& printed, NodeId id);

// Returns one text for a table, such as "<Port> from 8080".
std::string TextWithDraws(const NotedValue& value);

}  // namespace confute::internal
