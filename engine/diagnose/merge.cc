#include "engine/diagnose/merge.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/choice/size.h"
#include "engine/observe/coverage.h"

namespace confute::internal {
namespace {

// Branches are compared by line and column, since the compiler may make several copies of one.
using Places = std::set<std::pair<int, int>>;

Places PlacesIn(const Frame& function, const EdgeSet& edges) {
  Places places;
  for (const uint32_t edge : Intersection(EdgesOfFunctionAt(function.address), edges)) {
    for (const Frame& frame : Symbolize(EdgeAddress(edge))) {
      if (frame.function == function.function) places.emplace(frame.line, frame.column);
    }
  }
  return places;
}

// Returns the branches of the failing function that only failing runs take. There are none if no
// passing run calls it, since then each caller may be wrong.
Places FailingOnlyBranches(const Bug& bug) {
  if (bug.failure.stack.empty()) return {};
  const Frame& frame = bug.failure.stack.front();
  const Places passing = PlacesIn(frame, bug.explanation.reached_by_any_passing);
  if (passing.empty()) return {};
  Places failing = PlacesIn(frame, bug.explanation.reached_by_every_failing);
  std::erase_if(failing, [&](const auto& place) { return passing.contains(place); });
  return failing;
}

bool AreOneBug(const Bug& a, const Bug& b) {
  if (a.failure.id_of_line != b.failure.id_of_line || IsOracle(a.failure.kind)) return false;
  if (a.second && a.second->verdict != b.second->verdict) return false;
  const Places failing = FailingOnlyBranches(a);
  return absl::c_any_of(FailingOnlyBranches(b),
                        [&](const auto& place) { return failing.contains(place); });
}

void MergeInto(Bug& bug, Bug other) {
  if (std::is_lt(CompareSize(other.printed.tree.view(), bug.printed.tree.view())))
    std::swap(bug, other);
  bug.is_by_product = bug.is_by_product && other.is_by_product;
  absl::c_move(other.inputs, std::back_inserter(bug.inputs));
  absl::c_sort(bug.inputs);
}

}  // namespace

void MergeDuplicates(std::vector<Bug>& bugs) {
  std::vector<Bug> merged;
  for (Bug& bug : bugs) {
    const auto same =
        absl::c_find_if(merged, [&](const Bug& known) { return AreOneBug(known, bug); });
    same == merged.end() ? merged.push_back(std::move(bug)) : MergeInto(*same, std::move(bug));
  }
  bugs = std::move(merged);
  for (Bug& bug : bugs) {
    bug.shares_line = !IsOracle(bug.failure.kind) && absl::c_any_of(bugs, [&](const Bug& other) {
      return other.failure.id_of_line == bug.failure.id_of_line &&
             other.failure.id != bug.failure.id;
    });
  }
}

}  // namespace confute::internal
