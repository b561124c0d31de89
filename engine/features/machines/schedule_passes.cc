// Passes for parallel programs, whose calls and switches have to change together.

#include <confute/internal/names.h>

#include <algorithm>
#include <map>
#include <vector>

#include "engine/features/machines/machines.h"
#include "engine/features/machines/nodes.h"
#include "engine/schedule/decision.h"
#include "engine/shrink/sweeps.h"

namespace confute::internal {
namespace {

// Rescheduling takes about calls * calls * points attempts, so larger programs go without it.
constexpr size_t kMaxCallsToReschedule = 10;
constexpr uint64_t kMaxPointsToTry = 24;
constexpr uint64_t kSparePoints = 4;

// The thread's first call goes to the end of the prefix, or its last to the start of the suffix.
bool TryMovingACall(ShrinkState& state, NodeId thread) {
  const Tree& tree = state.best();
  const std::vector<NodeId> calls = tree.Children(thread);
  if (calls.empty()) return false;
  for (const NodeId list : FindNodes(tree, IsSequentialSteps)) {
    const NodeId call = list < thread ? calls.front() : calls.back();
    const NodeId place = list < thread ? tree.After(list) - 1 : list + 1;
    if (state.Try(Edit(tree).Insert(place, call, tree.After(call)).Erase(call))) return true;
  }
  return false;
}

// Keeps only the first switch, and tries it at each point of each call.
bool TryEverySingleSwitch(ShrinkState& state, const Tree& program) {
  const std::vector<NodeId> points = FindNodes(program, IsPoint);
  if (points.empty()) return false;
  uint64_t highest = 0;
  for (const NodeId id : points) highest = std::max(highest, program[id].value);
  const uint64_t last = std::min(highest + kSparePoints, program[points.front()].hi);
  const uint64_t first = last - std::min(last, kMaxPointsToTry);

  const NodeId kept = program.Parent(points.front());
  const std::vector<NodeId> lists = FindNodes(program, IsSwitches);
  for (const NodeId target : lists) {
    Edit edit(program);
    for (const NodeId list : lists) {
      if (list == target) edit.Insert(program.After(list) - 1, kept, program.After(kept));
      if (program[list].extent > 1) edit.Erase(list + 1, program.After(list) - 1);
    }
    const Tree moved(edit.Build());
    const NodeId point = FindNodes(moved, IsPoint).front();
    for (uint64_t value = first; value <= last; ++value) {
      if (state.Try(Edit(moved).Set(point, value))) return true;
    }
  }
  return false;
}

// Drops or moves each switch, since a changed program may not need it, or need it elsewhere.
bool TryChangingEachSwitch(ShrinkState& state, const Tree& program) {
  for (const NodeId id : FindNodes(program, IsPoint)) {
    if (state.Try(Edit(program).Erase(program.Parent(id)))) return true;
    const uint64_t value = program[id].value;
    const uint64_t last = std::min(value + kSparePoints, program[id].hi);
    for (uint64_t other = value - std::min(value, kSparePoints); other <= last; ++other) {
      if (state.Try(Edit(program).Set(id, other))) return true;
    }
  }
  return false;
}

// Also swaps threads, since which one runs first decides how many switches an interleaving needs.
bool TryNewSchedules(ShrinkState& state, const Tree& program) {
  if (TryEverySingleSwitch(state, program)) return true;
  const std::vector<NodeId> threads = FindNodes(program, IsThread);
  for (size_t i = 1; i < threads.size(); ++i) {
    const Tree swapped(
        Edit(program).Replace(threads[0], threads[i]).Replace(threads[i], threads[0]).Build());
    if (TryChangingEachSwitch(state, swapped) || TryEverySingleSwitch(state, swapped)) return true;
  }
  return TryChangingEachSwitch(state, program);
}

Node NumberNamed(std::string_view label, uint64_t value) {
  Node node{};
  node.kind = Kind::kInteger;
  node.tag.label = HashName(label);
  return WithValue(node, value);
}

}  // namespace

void MoveCallsOutOfThreads(ShrinkState& state) {
  ForEachNode(state, [&](NodeId id) {
    if (IsThread(state.best()[id])) TryMovingACall(state, id);
  });
}

// Switches that lie within their calls move with them, and the printed program then fails by
// itself. That is worth more than the few choices that they add.
void MoveSwitchesIntoProgram(ShrinkState& state) {
  const Tree& tree = state.best();
  const std::vector<Decision> decisions = ReadSchedule(tree.view().schedule).decisions;
  const std::vector<NodeId> threads = FindNodes(tree, IsThread);
  if (decisions.empty()) return;
  std::map<NodeId, std::vector<Node>> additions;
  for (const Decision& decision : decisions) {
    if (!decision.in_program || decision.in_program->thread >= threads.size()) return;
    const auto [thread, call, point, next] = *decision.in_program;
    const std::vector<NodeId> calls = tree.Children(threads[thread]);
    if (call >= calls.size()) return;
    // The list of switches ends the call's element.
    std::vector<Node>& nodes = additions[tree.After(calls[call]) - 1];
    Node& element = nodes.emplace_back(WithValue(ListEnd(), 1));
    element.kind = Kind::kElement;
    element.extent = 2;
    nodes.push_back(NumberNamed("point", point));
    nodes.push_back(NumberNamed("next", (next + threads.size() - thread - 1) % threads.size()));
  }
  Edit edit(tree);
  for (const auto& [end, nodes] : additions) edit.Write(end, end, nodes);
  state.Adopt(edit.SetSchedule(""));
}

// Looks for a new schedule under which the program fails with fewer calls or switches.
void Reschedule(ShrinkState& state) {
  const Tree program = state.best();
  const std::vector<NodeId> commands = FindNodes(program, IsCommand);
  if (commands.size() > kMaxCallsToReschedule || FindNodes(program, IsThread).empty()) return;
  // Delete calls in pairs first, since one may be there only to unblock another.
  for (size_t i = 0; i < commands.size(); ++i) {
    for (size_t j = i + 1; j < commands.size(); ++j) {
      if (state.Try(
              Edit(program).Erase(program.Parent(commands[i])).Erase(program.Parent(commands[j]))))
        return;
    }
  }
  for (const NodeId command : commands) {
    if (TryNewSchedules(state, Tree(Edit(program).Erase(program.Parent(command)).Build()))) return;
  }
  TryNewSchedules(state, program);
}

}  // namespace confute::internal
