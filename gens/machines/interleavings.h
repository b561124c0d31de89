// Keeps a parallel program valid while it grows: every precondition must hold in every order in
// which the threads' calls could take effect.
#pragma once

#include <confute/internal/machine.h>

#include <memory>
#include <vector>

namespace confute::internal {

class Interleavings {
 public:
  explicit Interleavings(const AnyModel& initial);

  // Calls go to the thread that was started last, and must outlive this.
  void StartThread();
  // Later calls follow all that have been added. Returns false if the threads might never all end,
  // because the model has each one's next call block.
  bool Join();
  // After some order of all the calls.
  const AnyModel& final_state() const { return *cells_.back().front(); }
  bool CouldBlockAtEnd(const AnyCommand& call) const;
  // Returns false, having changed nothing, if the call could meet a false precondition, or make
  // another call meet one, or if there would be too many states to tell.
  bool TryAppend(const AnyCommand& call);

 private:
  using States = std::vector<std::unique_ptr<AnyModel>>;

  struct Thread {
    std::vector<const AnyCommand*> calls;
    size_t stride;

    size_t ProgressAt(size_t cell) const { return cell / stride % (calls.size() + 1); }
  };

  bool IsStuck(size_t cell, const AnyModel& state) const;
  bool AddSuccessors(const States& before, const AnyCommand& call, States& after);

  std::vector<Thread> threads_;
  // The possible states after each combination of the threads' progress. A thread that has made n
  // calls adds n times its stride to the index.
  std::vector<States> cells_;
  size_t state_count_ = 0;
};

}  // namespace confute::internal
