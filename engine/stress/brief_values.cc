#include "engine/stress/brief_values.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "absl/strings/numbers.h"
#include "engine/report/text_report.h"
#include "engine/stress/compare/excerpt.h"
#include "engine/support/abridge.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

// Holds parts that differ only in their last index, such as edges[2].weight and edges[5].weight.
struct NoteGroup {
  NotedValue note;
  std::string before;           // The name before the index.
  std::string after;            // The name after the index.
  std::vector<size_t> indices;  // Empty if the name has none.

  explicit NoteGroup(NotedValue part) : note(std::move(part)) {
    const size_t open = note.name.rfind('[');
    const size_t close = note.name.find(']', open);
    size_t index = 0;
    if (close == std::string::npos || note.free_tail ||
        !absl::SimpleAtoi(note.name.substr(open + 1, close - open - 1), &index)) {
      return;
    }
    before = note.name.substr(0, open + 1);
    after = note.name.substr(close);
    indices = {index};
  }

  auto key() const {
    return std::tie(before, after, note.text, note.is_inner, note.is_free, note.failing_range,
                    note.must_equal);
  }
};

std::string FormatIndices(const std::vector<size_t>& indices) {
  std::string text;
  for (size_t first = 0, last = 0; first < indices.size(); first = ++last) {
    while (last + 1 < indices.size() && indices[last + 1] == indices[last] + 1) ++last;
    text += Format("{}{}", first == 0 ? "" : ", ", indices[first]);
    if (last > first) text += Format("..{}", indices[last]);
  }
  return ShortenLine(text);
}

std::vector<NotedValue> MergeEqualNotes(std::vector<NotedValue> parts) {
  std::vector<NoteGroup> groups;
  for (NotedValue& part : parts) {
    NoteGroup group(std::move(part));
    const auto same = std::find_if(groups.begin(), groups.end(), [&](const NoteGroup& earlier) {
      return earlier.key() == group.key();
    });
    if (group.indices.empty() || same == groups.end()) {
      groups.push_back(std::move(group));
    } else {
      same->indices.push_back(group.indices.front());
    }
  }
  std::vector<NotedValue> merged;
  for (NoteGroup& group : groups) {
    if (group.indices.size() > 1)
      group.note.name = group.before + FormatIndices(group.indices) + group.after;
    merged.push_back(std::move(group.note));
  }
  return merged;
}

}  // namespace

std::string FormatValuesBriefly(const Bug& bug) {
  std::vector<NotedValue> values = NoteValues(bug.printed, bug.explanation);
  for (NotedValue& value : values) {
    value.text = AbridgedValue(value.text, kLongestLineShown);
    value.parts = MergeEqualNotes(std::move(value.parts));
    for (NotedValue& part : value.parts) part.text = AbridgedValue(part.text, kLongestLineShown);
  }
  return FormatCall("Input", values);
}

}  // namespace confute::internal
