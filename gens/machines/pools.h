// Says which results a command may refer to, while a program is drawn.
//
// A result keeps the id that was drawn for it, and a reference records the id that it came to. So
// deleting a step changes no reference but those to its own results.
#pragma once

#include <confute/internal/trace.h>
#include <confute/ref.h>

#include <cstdint>
#include <vector>

namespace confute::internal {

class Pools {
 public:
  explicit Pools(Source& source);
  Pools(const Pools&) = delete;
  Pools& operator=(const Pools&) = delete;
  ~Pools();

  // A thread sees its own results and the prefix's. The main thread sees all.
  void SetThread(size_t thread) { thread_ = thread; }
  size_t thread() const { return thread_; }

  // Draws an id, and moves on from it to the first that will do.
  uint8_t Draw(Chooser& chooser, Tag tag, uint32_t type, RefUse use);

  // These are about the draws since the last BeginStep.
  void BeginStep();
  bool IsStepPossible() const { return is_step_possible_; }
  void CommitStep(bool makes_results);

 private:
  struct Result {
    uint8_t id;
    uint32_t type;
    size_t creator;
    uint32_t users = 0;  // A bit for each thread.
    bool is_consumed = false;
  };
  struct Use {
    uint8_t id;
    uint32_t type;
    RefUse use;
  };

  uint32_t ThreadBit() const { return thread_ == kMainThread ? 0 : uint32_t{1} << thread_; }
  bool IsPending(uint8_t id, RefUse use) const;
  bool IsFree(uint8_t id) const;
  bool IsUsable(const Result& result, uint32_t type, RefUse use) const;

  CaseState& state_;
  Pools* outer_;
  size_t thread_ = kMainThread;
  std::vector<Result> results_;
  std::vector<Use> pending_;
  bool is_step_possible_ = true;
};

}  // namespace confute::internal
