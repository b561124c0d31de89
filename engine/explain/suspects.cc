#include "engine/explain/suspects.h"

#include <algorithm>

#include "engine/run/coverage.h"
#include "engine/run/edge_set.h"
#include "engine/support/attributes.h"

namespace confute::internal {
namespace {

constexpr size_t kMaxLines = 5;
constexpr size_t kMaxEdgesToLookUp = 300;
// Other edges of the same line have counters nearby.
constexpr size_t kNearbyEdges = 24;

const Frame* UserLineOf(size_t edge) {
  for (const Frame& frame : Symbolize(EdgeAddress(edge))) {
    if (IsUserFrame(frame)) return frame.file.empty() ? nullptr : &frame;
  }
  return nullptr;
}

}  // namespace

CONFUTE_UNCHECKED void Suspects::AddFailing(std::span<const uint8_t> counters) {
  in_every_failing_.resize(counters.size(), 1);
  uint8_t* const reached = in_every_failing_.data();
  const uint8_t* const counts = counters.data();
  for (size_t i = 0, size = counters.size(); i < size; ++i) reached[i] &= counts[i] != 0 ? 1 : 0;
}

void Suspects::AddPassing(std::span<const uint8_t> counters) {
  MergeCounters(counters, in_any_passing_);
}

bool Suspects::DidPassingRunReach(const Frame& line, size_t near_edge) const {
  const size_t end = std::min(in_any_passing_.size(), near_edge + kNearbyEdges);
  for (size_t edge = near_edge - std::min(near_edge, kNearbyEdges); edge < end; ++edge) {
    if (in_any_passing_[edge] == 0) continue;
    const Frame* other = UserLineOf(edge);
    if (other != nullptr && other->line == line.line && other->file == line.file) return true;
  }
  return false;
}

std::vector<Frame> Suspects::Lines(std::string_view known_location) const {
  std::vector<Frame> lines;
  size_t looked_up = 0;
  const size_t edges = std::min(in_every_failing_.size(), in_any_passing_.size());
  for (size_t edge = 0; edge < edges && lines.size() < kMaxLines && looked_up < kMaxEdgesToLookUp;
       ++edge) {
    if (in_every_failing_[edge] == 0 || in_any_passing_[edge] != 0) continue;
    ++looked_up;
    const Frame* line = UserLineOf(edge);
    if (line == nullptr || line->Location() == known_location) continue;
    // Once a function has gone its own way, its later lines say nothing new.
    const auto same_function = [&](const Frame& known) { return known.function == line->function; };
    const auto known = std::find_if(lines.begin(), lines.end(), same_function);
    if ((known != lines.end() && known->line <= line->line) || DidPassingRunReach(*line, edge))
      continue;
    (known != lines.end() ? *known : lines.emplace_back()) = *line;
  }
  return lines;
}

}  // namespace confute::internal
