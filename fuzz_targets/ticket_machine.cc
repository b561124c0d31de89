// One definition of a ticket machine, tested in sequence and across threads. The classes under test
// know nothing of Confute: the THREADS option of confute_add_fuzzer finds their accesses and locks.
//
//   ./run example ticket_machine --property=Parallel --hunt

#include <confute/machine.h>

#include <atomic>
#include <mutex>

class TicketMachine {
 public:
  int Take() { return last_ = last_ + 1; }
  void Reset() { last_ = 0; }

 private:
  std::atomic<int> last_ = 0;
};

class LockedTicketMachine {
 public:
  int Take() {
    const std::lock_guard lock(mutex_);
    return machine_.Take();
  }
  void Reset() {
    const std::lock_guard lock(mutex_);
    machine_.Reset();
  }

 private:
  std::mutex mutex_;
  TicketMachine machine_;
};

// The model is the last ticket given out. Apply returns what Run should.
struct Take {
  int Run(auto& machine) const { return machine.Take(); }
  int Apply(int& last) const { return ++last; }
};
struct Reset {
  void Run(auto& machine) const { machine.Reset(); }
  void Apply(int& last) const { last = 0; }
};
using Tickets = confute::Machine<int, Take, Reset>;

CONFUTE_PROPERTY(Sequential, (const Tickets::Sequential& program)) {
  TicketMachine machine;
  program.Run(machine);
}

CONFUTE_PROPERTY(Parallel, (const Tickets::Parallel& program)) {
  TicketMachine machine;
  program.Run(machine);
}

CONFUTE_PROPERTY(ParallelLocked, (const Tickets::Parallel& program)) {
  LockedTicketMachine machine;
  program.Run(machine);
}
