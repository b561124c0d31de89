// Mutations of a state machine's program. A bug in one needs several steps to be right at once, and
// the steps on the way to it bring no coverage, so these change many at a time.

#include <algorithm>
#include <array>

#include "engine/choice/weights.h"
#include "engine/features/machines/machines.h"
#include "engine/features/machines/nodes.h"
#include "engine/observe/points.h"
#include "engine/schedule/sampler.h"

namespace confute::internal {
namespace {

constexpr uint64_t kMaxNewSteps = 24;

// Spreads a few thread switches uniformly over a given number of calls.
class SwitchSpreader {
 public:
  SwitchSpreader(Mutant& mutant, uint64_t calls) : mutant_(mutant), calls_(calls) {
    const NodeId list = mutant.Pick([](const Node& node) { return IsSwitches(node); });
    if (list != kNoNode) example_ = mutant.FindDonor(list, 0);
    if (example_) switches_ = 1 + mutant.random().SmallUpTo(2);
  }

  bool has_example() const { return example_.has_value(); }

  // Writes the next call's list of switches.
  void WriteList() {
    if (calls_ > 0 && mutant_.random().Below(calls_--) < switches_) {
      --switches_;
      mutant_.WriteVariation(*example_, /*odds=*/1);
    }
    mutant_.out().WriteNumber(ListEnd(), 0);
  }

 private:
  Mutant& mutant_;
  std::optional<Part> example_;
  uint64_t calls_;
  uint64_t switches_ = 0;
};

// Returns false, having written nothing, if there is no example of a step to go by.
bool WriteNewStep(Mutant& mutant, NodeId list) {
  const std::optional<Part> step = mutant.FindDonor(list, 0);
  if (!step || !IsCommand(step->view[step->id + 1])) return false;
  const Part usual = {step->view, step->id + 1};
  const uint64_t command = SampleAlternative(usual.view[usual.id], mutant.random());
  mutant.out().Write(step->view, step->id, usual.id);
  const std::optional<Part> example = mutant.FindDonor(usual, command);
  // A command that is never drawn would never get an example, but a guess shifts what follows.
  if (!example && !mutant.has_guessed() && mutant.random().OneIn(4)) {
    mutant.WriteGuess(usual.view[usual.id], command);
  } else {
    mutant.WriteVariation(example.value_or(usual), /*odds=*/1);
  }
  return true;
}

void RewriteSteps(Mutant& mutant, NodeId list, uint64_t count, SwitchSpreader& switches) {
  mutant.Cut(list + 1, mutant.view().After(list) - 1);
  for (uint64_t i = 0; i < count && WriteNewStep(mutant, list); ++i) {
    if (IsThread(mutant[list])) switches.WriteList();
  }
}

uint64_t NewLength(Mutant& mutant, NodeId list) {
  const uint64_t most = std::min(mutant[list].hi, kMaxNewSteps);
  return most == 0 ? 0 : 1 + mutant.random().Below(most);
}

bool RedrawLists(Mutant& mutant, bool keeps_threads) {
  std::array<std::pair<NodeId, uint64_t>, 32> lists;
  size_t count = 0;
  uint64_t calls = 0;
  for (NodeId id = 0; id < mutant.view().size() && count < lists.size(); ++id) {
    if (!IsSteps(mutant[id]) || mutant[id].Has(kUnstored)) continue;
    if (keeps_threads && IsThread(mutant[id])) continue;
    lists[count] = {id, NewLength(mutant, id)};
    if (IsThread(mutant[id])) calls += lists[count].second;
    ++count;
    id += mutant[id].extent;
  }
  SwitchSpreader switches(mutant, calls);
  for (const auto& [list, length] : std::span(lists).first(count))
    RewriteSteps(mutant, list, length, switches);
  if (count > 0 && calls > 0 && recent_schedule_steps > 0)
    mutant.SetSchedule(SeedForSteps(recent_schedule_steps, mutant.random()));
  return count > 0;
}

}  // namespace

bool RedrawSteps(Mutant& mutant) { return RedrawLists(mutant, /*keeps_threads=*/false); }

// Keeps the threads, since their race may do harm only in some states, or show only in later calls.
bool RedrawPrefixAndSuffix(Mutant& mutant) { return RedrawLists(mutant, /*keeps_threads=*/true); }

// Each thread that a bug needs lowers the odds of finding it, so the most threads are favoured.
bool RedrawThreads(Mutant& mutant) {
  const CaseView view = mutant.view();
  const auto first = std::find_if(view.nodes.begin(), view.nodes.end(), IsThread);
  if (first == view.nodes.end() || first->Has(kUnstored)) return false;
  const auto thread = static_cast<NodeId>(first - view.nodes.begin());
  const NodeId threads = thread - 2;
  if (view[threads].hi == view[threads].lo) return false;
  Random& random = mutant.random();
  const uint64_t count = view[threads].hi - random.SmallUpTo(view[threads].hi - view[threads].lo);
  const uint64_t longest = NewLength(mutant, thread);
  mutant.Cut(threads + 1, view.After(threads) - 1);
  for (uint64_t i = 0; i < count; ++i) {
    mutant.out().Write(view, thread - 1, thread);
    for (uint64_t calls = longest - random.SmallUpTo(longest / 2);
         calls > 0 && WriteNewStep(mutant, thread); --calls)
      mutant.out().WriteNumber(ListEnd(), 0);
    mutant.out().WriteNumber(ListEnd(), 0);
  }
  return mutant.SetSchedule(SeedForSteps(recent_schedule_steps, random));
}

bool RedrawSchedule(Mutant& mutant) {
  const CaseView view = mutant.view();
  const uint64_t calls = std::count_if(view.nodes.begin(), view.nodes.end(), IsSwitches);
  SwitchSpreader switches(mutant, calls);
  if (!switches.has_example()) return false;
  for (NodeId id = 0; id < view.size(); ++id) {
    if (!IsSwitches(view[id])) continue;
    mutant.Cut(id + 1, view.After(id));
    switches.WriteList();
  }
  return true;
}

}  // namespace confute::internal
