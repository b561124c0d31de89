#include "engine/triage/causes.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/observe/coverage.h"

namespace confute::internal {
namespace {

bool Overlap(const ValuePositions& a, const ValuePositions& b) {
  return a.empty() || b.empty() || !Intersection(a, b).empty();
}

// Only needed edges are compared, since another branch may be one of several ways to the same bug.
bool AllowsEnding(const Signature& signature, const EdgeSet& edges) {
  return Includes(edges, Intersection(signature.ending, signature.reduced->needed));
}

bool Matches(const Signature& signature, const EdgeSet& edges) {
  return !signature.approach.empty() && Includes(edges, signature.approach);
}

bool Matches(const Cause& cause, const EdgeSet& edges) {
  return absl::c_any_of(cause.members,
                        [&](const Signature& signature) { return Matches(signature, edges); });
}

}  // namespace

Causes::Causes(Failure failure, EdgeSet common)
    : failure_(std::move(failure)), common_(std::move(common)) {}

const ReducedFailure& Causes::Add(const ReducedFailure& reduced) {
  known_edges_ = Union(known_edges_, reduced.edges);
  return reduced_.try_emplace({reduced.length, reduced.input}, reduced).first->second;
}

// Whether an edge only reports the failure: it is on the failing line, in the library code that
// prints its operands, or on the way out of the run.
bool Causes::IsSymptom(TimedEdge timed) const {
  if (timed.time == TimedEdge::kAtTheEnd && Reaches(common_, timed.edge)) return true;
  const std::vector<Frame>& frames = Symbolize(EdgeAddress(timed.edge));
  if (frames.front().function.empty()) return false;
  const auto own = absl::c_find_if(frames, IsUserFrame);
  return own == frames.end() || own->Location() == failure_.location;
}

EdgeSet Causes::DistinctiveEdges(const ReducedFailure& reduced) const {
  EdgeSet edges;
  for (const TimedEdge timed : reduced.rare) {
    if (!IsSymptom(timed)) edges.push_back(timed.edge);
  }
  return edges.empty() ? EndingOf(reduced) : edges;
}

EdgeSet Causes::EndingOf(const ReducedFailure& reduced) const {
  EdgeSet ending;
  uint32_t last = 0;
  for (const TimedEdge timed : reduced.optional) {
    if (timed.time < last || IsSymptom(timed)) continue;
    if (timed.time > std::exchange(last, timed.time)) ending.clear();
    ending.push_back(timed.edge);
  }
  return ending;
}

Signature Causes::SignatureOf(const ReducedFailure& reduced, const EdgeSet& passing) const {
  std::vector<TimedEdge> rare = reduced.rare;
  std::erase_if(rare, [&](TimedEdge timed) { return IsSymptom(timed); });
  uint32_t entry_time = TimedEdge::kAtTheEnd;
  for (const auto [edge, time] : rare) {
    if (!Reaches(passing, edge)) entry_time = std::min(entry_time, time);
  }
  Signature signature = {&reduced, {}, {}, {}, {}};
  uint32_t last_branch = 0;
  for (const auto [edge, time] : rare) {
    if (time > entry_time) continue;
    signature.approach.push_back(edge);
    if (!Reaches(passing, edge)) {
      signature.entry.push_back(edge);
    } else if (time >= last_branch) {
      if (time > std::exchange(last_branch, time)) signature.last_branch.clear();
      signature.last_branch.push_back(edge);
    }
  }
  if (signature.approach.empty()) signature.ending = EndingOf(reduced);
  return signature;
}

bool Causes::AreSame(const Signature& a, const Signature& b) const {
  if (Matches(a, b.reduced->edges) || Matches(b, a.reduced->edges)) return true;
  if (!a.approach.empty() && !b.approach.empty()) {
    return (!a.entry.empty() && a.entry == b.entry) ||
           (!a.last_branch.empty() && a.last_branch == b.last_branch);
  }
  if (!a.approach.empty() || !b.approach.empty()) return false;
  return AllowsEnding(a, b.reduced->edges) && AllowsEnding(b, a.reduced->edges) &&
         Overlap(a.reduced->non_simplest, b.reduced->non_simplest);
}

// Whether every member of both causes passes the entry of `cause`. An entry that every input passes
// does not count, since it may be only the code that reports all causes.
bool Causes::SharesEntry(const Cause& other, const Cause& cause) const {
  const EdgeSet& entry = cause.members.front().entry;
  const auto passes_entry = [&](const Signature& member) {
    return Includes(member.reduced->edges, entry);
  };
  return !Includes(common_, entry) && absl::c_all_of(cause.members, passes_entry) &&
         absl::c_all_of(other.members, passes_entry);
}

void Causes::Update(const EdgeSet& passing) {
  if (indices_.size() == reduced_.size() && passing.size() == passing_count_) return;
  passing_count_ = passing.size();
  std::vector<Signature> rest;
  rest.reserve(reduced_.size());
  for (const auto& [order, reduced] : reduced_) rest.push_back(SignatureOf(reduced, passing));

  causes_.clear();
  while (!rest.empty()) {
    Cause cause = {{std::move(rest.front())}};
    rest.erase(rest.begin());
    std::vector<Signature>& members = cause.members;
    for (size_t i = 0; i < members.size(); ++i) {
      const auto same = std::stable_partition(
          rest.begin(), rest.end(),
          [&](const Signature& other) { return !AreSame(members[i], other); });
      std::move(same, rest.end(), std::back_inserter(members));
      rest.erase(same, rest.end());
    }
    const auto related = absl::c_find_if(causes_, [&](const Cause& known) {
      return SharesEntry(cause, known) || SharesEntry(known, cause);
    });
    const auto index = static_cast<size_t>(related - causes_.begin());
    causes_.resize(std::max(causes_.size(), index + 1));
    for (Signature& signature : members) {
      indices_[signature.reduced] = index;
      causes_[index].members.push_back(std::move(signature));
    }
  }
}

std::vector<size_t> Causes::Candidates(const EdgeSet& edges) const {
  std::vector<size_t> matching;
  std::vector<size_t> without_approach;
  const auto ends_alike = [&](const Signature& member) {
    return member.approach.empty() && AllowsEnding(member, edges);
  };
  for (size_t i = 0; i < causes_.size(); ++i) {
    if (Matches(causes_[i], edges)) matching.push_back(i);
    if (absl::c_any_of(causes_[i].members, ends_alike)) without_approach.push_back(i);
  }
  return matching.empty() ? without_approach : matching;
}

bool Causes::HasOnly(const Cause& cause, const EdgeSet& edges,
                     const ValuePositions& non_simplest) const {
  const auto is_kept = [&](const Signature& signature) {
    if (signature.approach.empty()) {
      return Includes(edges, signature.ending) &&
             (causes_.size() == 1 || Includes(signature.reduced->non_simplest, non_simplest));
    }
    return Includes(edges, signature.entry) && Includes(edges, signature.last_branch);
  };
  const auto matches_other = [&](const Cause& other) {
    return &other != &cause && Matches(other, edges);
  };
  return absl::c_any_of(cause.members, is_kept) && absl::c_none_of(causes_, matches_other);
}

}  // namespace confute::internal
