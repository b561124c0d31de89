#include "engine/explain/suspect_lines.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "engine/observe/coverage.h"
#include "engine/observe/edge_set.h"
#include "engine/support/attributes.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxLines = 5;
constexpr size_t kMaxEdgesToLookUp = 300;
// Other edges of the same line mostly have counters nearby, but inlined copies lie further off.
constexpr size_t kMaxPassingEdgesToLookUp = 2000;

const Frame* UserLineOf(size_t edge) {
  for (const Frame& frame : Symbolize(EdgeAddress(edge))) {
    if (IsUserFrame(frame)) return frame.file.empty() ? nullptr : &frame;
  }
  return nullptr;
}

}  // namespace

CONFUTE_UNCHECKED void SuspectLines::AddFailing(std::span<const uint8_t> counters) {
  ++runs_.failing;
  in_every_failing_.resize(counters.size(), 1);
  uint8_t* const reached = in_every_failing_.data();
  const uint8_t* const counts = counters.data();
  for (size_t i = 0, size = counters.size(); i < size; ++i) reached[i] &= counts[i] != 0 ? 1 : 0;
}

void SuspectLines::AddPassing(std::span<const uint8_t> counters) {
  ++runs_.passing;
  MergeCounters(counters, in_any_passing_);
}

bool SuspectLines::DidPassingRunReach(const Frame& line, size_t near_edge) const {
  size_t looked_up = 0;
  const auto is_of_line = [&](size_t edge) {
    if (edge >= in_any_passing_.size() || in_any_passing_[edge] == 0) return false;
    ++looked_up;
    return absl::c_any_of(Symbolize(EdgeAddress(edge)), [&](const Frame& other) {
      return other.line == line.line && other.file == line.file;
    });
  };
  for (size_t distance = 1;
       distance < in_any_passing_.size() && looked_up < kMaxPassingEdgesToLookUp; ++distance) {
    if (is_of_line(near_edge + distance) || is_of_line(near_edge - distance)) return true;
  }
  return false;
}

std::vector<Frame> SuspectLines::Lines(std::string_view known_location) const {
  std::vector<Frame> lines;
  size_t looked_up = 0;
  const size_t edges = std::min(in_every_failing_.size(), in_any_passing_.size());
  for (size_t edge = 0; edge < edges && lines.size() < kMaxLines && looked_up < kMaxEdgesToLookUp;
       ++edge) {
    if (in_every_failing_[edge] == 0 || in_any_passing_[edge] != 0) continue;
    ++looked_up;
    const Frame* line = UserLineOf(edge);
    if (line == nullptr || line->Location() == known_location) continue;
    // Keep only the first such line of each function, since the later ones follow from it.
    const auto same_function = [&](const Frame& known) { return known.function == line->function; };
    const auto known = absl::c_find_if(lines, same_function);
    if ((known != lines.end() && known->line <= line->line) || DidPassingRunReach(*line, edge))
      continue;
    (known != lines.end() ? *known : lines.emplace_back()) = *line;
  }
  return lines;
}

}  // namespace confute::internal
