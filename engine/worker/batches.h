// Runs the many cases of a search or a sweep inside a worker, until one fails.
#pragma once

#include <cstdint>
#include <utility>

#include "engine/choice/supplier.h"
#include "engine/worker/heap_watch.h"
#include "engine/worker/worker_memory.h"

namespace confute::internal {

// The part of a worker that runs one case.
class CaseExecutor {
 public:
  virtual ~CaseExecutor() = default;

  // Runs the case that a supplier of this type draws. The supplier is made and destroyed here, so
  // that its own allocations do not look like a leak.
  template <class SupplierType, class... Arguments>
  Verdict Run(Arguments&&... arguments) {
    const int64_t allocations = LiveAllocations();
    Verdict verdict = Verdict::kSkipped;
    {
      SupplierType supplier(std::forward<Arguments>(arguments)...);
      verdict = RunCase(supplier);
    }
    return FinishCase(verdict, LiveAllocations() > allocations);
  }

  // Whether a case has left this process unfit to run another.
  virtual bool must_end() const = 0;

 private:
  virtual Verdict RunCase(Supplier& supplier) = 0;
  virtual Verdict FinishCase(Verdict verdict, bool may_have_leaked) = 0;
};

// Runs `memory.batch`. Returns kFailed or kPassed.
Verdict RunPostedBatch(WorkerMemory& memory, CaseExecutor& executor);

}  // namespace confute::internal
