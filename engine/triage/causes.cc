#include "engine/triage/causes.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/observe/coverage.h"

namespace confute::internal {
namespace {

bool Overlap(const Needs& a, const Needs& b) {
  return a.empty() || b.empty() || !Intersection(a, b).empty();
}

// A branch that the failure can do without may be only one of several ways to one bug.
bool AllowsEnding(const Marks& marks, const EdgeSet& edges) {
  return Includes(edges, Intersection(marks.ending, marks.reduced->needed));
}

bool Explains(const Marks& marks, const EdgeSet& edges) {
  return !marks.approach.empty() && Includes(edges, marks.approach);
}

bool Explains(const Cause& cause, const EdgeSet& edges) {
  return std::any_of(cause.members.begin(), cause.members.end(),
                     [&](const Marks& marks) { return Explains(marks, edges); });
}

}  // namespace

Causes::Causes(Failure failure, EdgeSet common)
    : failure_(std::move(failure)), common_(std::move(common)) {}

const ReducedFailure& Causes::Add(const ReducedFailure& reduced) {
  known_edges_ = Union(known_edges_, reduced.edges);
  return reduced_.try_emplace({reduced.length, reduced.input}, reduced).first->second;
}

// The failing line itself, the library code that prints its operands, or the way out of the run.
bool Causes::IsSymptom(TimedEdge timed) const {
  if (timed.time == TimedEdge::kAtTheEnd && Reaches(common_, timed.edge)) return true;
  const std::vector<Frame>& frames = Symbolize(EdgeAddress(timed.edge));
  if (frames.front().function.empty()) return false;
  const auto own = std::find_if(frames.begin(), frames.end(), IsUserFrame);
  return own == frames.end() || own->Location() == failure_.location;
}

EdgeSet Causes::Telling(const ReducedFailure& reduced) const {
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

Marks Causes::MarksOf(const ReducedFailure& reduced, const EdgeSet& passing) const {
  std::vector<TimedEdge> rare = reduced.rare;
  std::erase_if(rare, [&](TimedEdge timed) { return IsSymptom(timed); });
  uint32_t no_return = TimedEdge::kAtTheEnd;
  for (const auto [edge, time] : rare) {
    if (!Reaches(passing, edge)) no_return = std::min(no_return, time);
  }
  Marks marks = {&reduced, {}, {}, {}, {}};
  uint32_t last_turn = 0;
  for (const auto [edge, time] : rare) {
    if (time > no_return) continue;
    marks.approach.push_back(edge);
    if (!Reaches(passing, edge)) {
      marks.entry.push_back(edge);
    } else if (time >= last_turn) {
      if (time > std::exchange(last_turn, time)) marks.last_turn.clear();
      marks.last_turn.push_back(edge);
    }
  }
  if (marks.approach.empty()) marks.ending = EndingOf(reduced);
  return marks;
}

bool Causes::AreSame(const Marks& a, const Marks& b) const {
  if (Explains(a, b.reduced->edges) || Explains(b, a.reduced->edges)) return true;
  if (!a.approach.empty() && !b.approach.empty()) {
    return (!a.entry.empty() && a.entry == b.entry) ||
           (!a.last_turn.empty() && a.last_turn == b.last_turn);
  }
  if (!a.approach.empty() || !b.approach.empty()) return false;
  return AllowsEnding(a, b.reduced->edges) && AllowsEnding(b, a.reduced->edges) &&
         Overlap(a.reduced->needs, b.reduced->needs);
}

// Whether all of `other` goes on to pass the one point of no return of all of `cause`. A point that
// every input passes may be only the way in which all causes are reported.
bool Causes::Leads(const Cause& other, const Cause& cause) const {
  const EdgeSet& entry = cause.members.front().entry;
  return !Includes(common_, entry) &&
         std::all_of(cause.members.begin(), cause.members.end(),
                     [&](const Marks& marks) { return Includes(marks.reduced->edges, entry); }) &&
         std::all_of(other.members.begin(), other.members.end(),
                     [&](const Marks& marks) { return Includes(marks.reduced->edges, entry); });
}

void Causes::Update(const EdgeSet& passing) {
  if (indices_.size() == reduced_.size() && passing.size() == passing_count_) return;
  passing_count_ = passing.size();
  std::vector<Marks> rest;
  rest.reserve(reduced_.size());
  for (const auto& [order, reduced] : reduced_) rest.push_back(MarksOf(reduced, passing));

  causes_.clear();
  while (!rest.empty()) {
    Cause cause = {{std::move(rest.front())}};
    rest.erase(rest.begin());
    std::vector<Marks>& members = cause.members;
    for (size_t i = 0; i < members.size(); ++i) {
      const auto same = std::stable_partition(rest.begin(), rest.end(), [&](const Marks& other) {
        return !AreSame(members[i], other);
      });
      std::move(same, rest.end(), std::back_inserter(members));
      rest.erase(same, rest.end());
    }
    const auto kin = std::find_if(causes_.begin(), causes_.end(), [&](const Cause& known) {
      return Leads(cause, known) || Leads(known, cause);
    });
    const auto index = static_cast<size_t>(kin - causes_.begin());
    causes_.resize(std::max(causes_.size(), index + 1));
    for (Marks& marks : members) {
      indices_[marks.reduced] = index;
      causes_[index].members.push_back(std::move(marks));
    }
  }
}

std::vector<size_t> Causes::Fitting(const EdgeSet& edges) const {
  std::vector<size_t> explaining;
  std::vector<size_t> unmarked;
  for (size_t i = 0; i < causes_.size(); ++i) {
    if (Explains(causes_[i], edges)) explaining.push_back(i);
    const auto& members = causes_[i].members;
    if (std::any_of(members.begin(), members.end(), [&](const Marks& marks) {
          return marks.approach.empty() && AllowsEnding(marks, edges);
        })) {
      unmarked.push_back(i);
    }
  }
  return explaining.empty() ? unmarked : explaining;
}

bool Causes::IsStill(const Cause& cause, const EdgeSet& edges, const Needs& needs) const {
  const auto is_kept = [&](const Marks& marks) {
    if (marks.approach.empty()) {
      return Includes(edges, marks.ending) &&
             (causes_.size() == 1 || Includes(marks.reduced->needs, needs));
    }
    return Includes(edges, marks.entry) && Includes(edges, marks.last_turn);
  };
  const auto is_rival = [&](const Cause& other) {
    return &other != &cause && Explains(other, edges);
  };
  return std::any_of(cause.members.begin(), cause.members.end(), is_kept) &&
         std::none_of(causes_.begin(), causes_.end(), is_rival);
}

}  // namespace confute::internal
