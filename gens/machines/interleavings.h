// Keeps a parallel program valid while it grows: every precondition must hold in every order in
// which the threads' calls could take effect.
#pragma once

#include <confute/internal/machine.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/support/limits.h"

namespace confute::internal {

class Interleavings {
 public:
  explicit Interleavings(const AnyModel& initial) {
    cells_.emplace_back().push_back({initial.Copy(), initial.Hash()});
  }

  // Starts the thread to which TryAppend adds calls. The calls must outlive this object.
  void StartThread() { threads_.push_back({{}, cells_.size()}); }
  // Ends the threads, so that later calls follow all of theirs. Returns false if they could reach a
  // state in which every unfinished thread's next call blocks.
  bool Join() {
    for (size_t cell = 0; cell + 1 < cells_.size(); ++cell) {
      for (const auto& state : cells_[cell]) {
        if (IsStuck(cell, *state.model)) return false;
      }
    }
    cells_.erase(cells_.begin(), cells_.end() - 1);
    threads_.clear();
    state_count_ = 0;
    StartThread();
    return true;
  }

  // One of the states that the model can have after all the calls.
  const AnyModel& final_state() const { return *cells_.back().front().model; }
  bool CouldBlockAtEnd(const AnyCommand& call) const {
    return std::any_of(cells_.back().begin(), cells_.back().end(), [&](const auto& state) {
      return call.IsEnabled(*state.model) && call.Blocks(*state.model);
    });
  }

  // Returns false, having changed nothing, if the call could meet a false precondition, or make
  // another call meet one, or if there would be too many states to tell.
  bool TryAppend(const AnyCommand& call) {
    const size_t old_size = cells_.size();
    const size_t old_count = state_count_;
    cells_.resize(old_size + threads_.back().stride);
    threads_.back().calls.push_back(&call);

    bool is_valid = true;
    for (size_t cell = old_size; cell < cells_.size() && is_valid; ++cell) {
      for (const Thread& thread : threads_) {
        const size_t progress = thread.ProgressAt(cell);
        if (progress == 0 || !is_valid) continue;
        is_valid =
            AddSuccessors(cells_[cell - thread.stride], *thread.calls[progress - 1], cells_[cell]);
      }
    }
    if (!is_valid) {
      cells_.resize(old_size);
      threads_.back().calls.pop_back();
      state_count_ = old_count;
    }
    return is_valid;
  }

 private:
  struct State {
    std::unique_ptr<AnyModel> model;
    uint64_t hash;
  };
  using States = std::vector<State>;

  struct Thread {
    std::vector<const AnyCommand*> calls;
    size_t stride;

    size_t ProgressAt(size_t cell) const { return cell / stride % (calls.size() + 1); }
  };

  bool IsStuck(size_t cell, const AnyModel& state) const {
    return std::all_of(threads_.begin(), threads_.end(), [&](const Thread& thread) {
      const size_t progress = thread.ProgressAt(cell);
      return progress == thread.calls.size() || thread.calls[progress]->Blocks(state);
    });
  }

  bool AddSuccessors(const States& before, const AnyCommand& call, States& after) {
    for (const auto& [state, unused] : before) {
      if (!call.IsEnabled(*state)) return false;
      if (call.Blocks(*state)) continue;
      std::unique_ptr<AnyModel> next = state->Copy();
      call.Apply(*next);
      const uint64_t hash = next->Hash();
      const auto is_same = [&](const State& known) {
        return known.hash == hash && known.model->Equals(*next);
      };
      if (std::any_of(after.begin(), after.end(), is_same)) continue;
      after.push_back({std::move(next), hash});
      if (++state_count_ > kMaxInterleavedStates) return false;
    }
    return true;
  }

  std::vector<Thread> threads_;
  // The possible states after each combination of the threads' progress. A thread that has made n
  // calls adds n times its stride to the index.
  std::vector<States> cells_;
  size_t state_count_ = 0;
};

}  // namespace confute::internal
