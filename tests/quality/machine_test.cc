// State machines: which programs are drawn, how they are judged, and what they shrink to.

#include <confute/for_all.h>
#include <confute/machine.h>
#include <confute/threads.h>
#include <gmock/gmock.h>

#include <deque>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

#include "tests/quality/shrinks_to.h"

namespace {

using confute::Consumed;
using confute::ForAll;
using confute::New;
using confute::Ref;
using confute::testing::ExpectMinimum;
using testing::HasSubstr;
namespace gen = confute::gen;

constexpr confute::ForAllOptions kQuick = {.seed = 1, .runs = 1500};

// Results that later commands use.

struct Disk {
  bool shares_second_file = false;
  std::vector<std::shared_ptr<int>> files = {};
};
using File = std::unique_ptr<std::shared_ptr<int>>;
using Sizes = std::map<Ref<File>, int>;

struct Open {
  New<File> file;
  void Run(Disk& disk) const {
    const bool is_shared = disk.shares_second_file && disk.files.size() == 1;
    disk.files.push_back(is_shared ? disk.files[0] : std::make_shared<int>());
    file.Set(std::make_unique<std::shared_ptr<int>>(disk.files.back()));
  }
  void Apply(Sizes& sizes) const { CONFUTE_CHECK(sizes.emplace(file, 0).second); }
};
struct Append {
  Ref<File> file;
  int Run(Disk& /*disk*/) const { return ++***file; }
  int Apply(Sizes& sizes) const { return ++sizes.at(file); }
};
struct Close {
  Consumed<File> file;
  File Run(Disk& /*disk*/) const { return std::move(*file); }
  bool Postcondition(const Sizes& sizes, const File& closed) const {
    return **closed == sizes.at(file);
  }
  void Apply(Sizes& sizes) const { sizes.erase(file); }
};
using Disks = confute::Machine<Sizes, Open, Append, Close>;

TEST(Machines, ReferOnlyToResultsThatAreThere) {
  const auto run = [](const auto& program) {
    Disk disk;
    program.Run(disk);
  };
  const auto sequential = ForAll(kQuick, gen::SequentialPrograms<Disks>(),
                                 [&](const Disks::Sequential& program) { run(program); });
  EXPECT_TRUE(sequential) << sequential;
  EXPECT_THAT(sequential.report(), testing::Not(HasSubstr("never ran")));
  const auto parallel = ForAll(kQuick, gen::ParallelPrograms<Disks>({.max_threads = 3}),
                               [&](const Disks::Parallel& program) { run(program); });
  EXPECT_TRUE(parallel) << parallel;
}

SHRINKS_TO(
    "{.steps = {Open{.file = {.id = 0}}, Open{.file = {.id = 1}}, Append{.file = {.id = 0}}, "
    "Append{.file = {.id = 1}}}}",
    SharedFile, (const confute::Machine<Sizes, Open, Append>::Sequential& program)) {
  Disk disk = {.shares_second_file = true};
  program.Run(disk);
}

// Preconditions, exceptions, weights and invariants.

struct Queue {
  std::deque<int> items = {};
  bool throws_when_empty = true;
};

struct Length {
  int value = 0;

  bool operator==(const Length&) const = default;
  void Invariant(const Queue& queue) const { CONFUTE_CHECK_EQ(queue.items.size(), value); }
  const char* Label() const { return value == 0 ? "empty" : "filled"; }
};

struct Put {
  void Run(Queue& queue) const { queue.items.push_back(0); }
  void Apply(Length& length) const { ++length.value; }
};
struct Take {
  bool Precondition(const Length& length) const { return length.value > 0; }
  void Run(Queue& queue) const {
    CONFUTE_CHECK(!queue.items.empty());
    queue.items.pop_front();
  }
  void Apply(Length& length) const { --length.value; }
};
struct Peek {
  using Exception = std::out_of_range;
  bool Throws(const Length& length) const { return length.value == 0; }
  int Run(Queue& queue) const {
    return queue.items.empty() && !queue.throws_when_empty ? 0 : queue.items.at(0);
  }
};
struct Count {
  size_t Run(Queue& queue) const { return queue.items.size(); }
  void Postcondition(const Length& length, size_t count) const {
    CONFUTE_CHECK_EQ(count, length.value);
  }
};
struct Never {
  static int Weight(const Length& length) { return length.value < 0 ? 1 : 0; }
  void Run(Queue& /*queue*/) const { CONFUTE_CHECK(false); }
};
using Queues = confute::Machine<Length, Put, Take, Peek, Count>;

// Switches at point 0 reorder whole calls. The check in a postcondition must not fail the case when
// the search for a valid order tries a wrong one.
TEST(Machines, KeepPreconditionsInEveryInterleaving) {
  const auto result =
      ForAll(kQuick, gen::ParallelPrograms<Queues>({.max_threads = 3, .max_point = 0}),
             [](const Queues::Parallel& program) {
               Queue queue;
               program.Run(queue);
             });
  EXPECT_TRUE(result) << result;
}

TEST(Machines, CountCommandsAndLabelsAndWarnOfIdleCommands) {
  using Idle = confute::Machine<Length, Put, Never>;
  const auto result = ForAll(kQuick, [](const Idle::Sequential& program) {
    Queue queue;
    program.Run(queue);
  });
  EXPECT_TRUE(result) << result;
  EXPECT_THAT(result.report(), testing::ContainsRegex("Put +[1-9][0-9]+ +0\n"));
  EXPECT_THAT(result.report(), HasSubstr("1500  100.0%  empty"));
  EXPECT_THAT(result.report(), HasSubstr("never ran Never"));
}

TEST(Machines, ExpectExceptions) {
  const auto result = ForAll(kQuick, [](const Queues::Sequential& program) {
    Queue queue = {.throws_when_empty = false};
    program.Run(queue);
  });
  EXPECT_THAT(result.report(), HasSubstr("Peek{} -> 0, but the model expects an exception"));
}

TEST(Machines, CheckTheInvariantAtTheStart) {
  const auto result = ForAll(kQuick, [](const Queues::Sequential& program) {
    Queue queue = {.items = {1}};
    program.Run(queue);
  });
  EXPECT_THAT(result.report(), HasSubstr("check queue.items.size() == value"));
  EXPECT_THAT(result.report(), HasSubstr("{.steps = {}}"));
}

struct Fuse {
  int ticks = 0;
  bool IsFinal() const { return ticks == 3; }
};
struct Tick {
  void Run(int& ticks) const { CONFUTE_CHECK_LE(++ticks, 3); }
  void Apply(Fuse& fuse) const { ++fuse.ticks; }
};

TEST(Machines, EndInAFinalState) {
  const auto result =
      ForAll({.exhaust = true}, [](const confute::Machine<Fuse, Tick>::Sequential& program) {
        int ticks = 0;
        program.Run(ticks);
      });
  EXPECT_TRUE(result.is_proved()) << result;
  EXPECT_EQ(result.passed_cases(), 4);
}

// Threads.

struct Counter {
  int threshold = 0;
  int value = 0;
  int stale_value = 0;
};
struct Increment {
  int Run(Counter& counter) const {
    const int seen = counter.value;
    if (seen >= counter.threshold) confute::Yield();
    return counter.value = seen + 1;
  }
  int Apply(int& value) const { return ++value; }
};
using Counters = confute::Machine<int, Increment>;

SHRINKS_TO(
    "{.prefix = {Increment{}, Increment{}}, .threads = {{Increment{}}, {Increment{}}}, "
    ".schedule = {{.thread = 0, .call = 0, .point = 1, .next = 1}}}",
    LateRace, (const Counters::Parallel& program),
    With<"program">(gen::ParallelPrograms<Counters>({.max_threads = 4}))) {
  Counter counter = {.threshold = 2};
  program.Run(counter);
}

TEST(Machines, EnumerateSchedulesUpToABound) {
  const auto exhaust = [](size_t max_switches) {
    const gen::ParallelOptions options = {.max_calls = 2,
                                          .max_prefix = 0,
                                          .max_suffix = 0,
                                          .max_switches = max_switches,
                                          .max_point = 1};
    return ForAll({.exhaust = true}, gen::ParallelPrograms<Counters>(options),
                  [](const Counters::Parallel& program) {
                    Counter counter;
                    program.Run(counter);
                  });
  };
  EXPECT_EQ(exhaust(0).passed_cases(), 9);
  EXPECT_TRUE(exhaust(0).is_proved());
  EXPECT_FALSE(exhaust(1));
}

// Calls that block.

struct Semaphore {
  bool notifies = true;
  bool rechecks = true;
  confute::Mutex mutex = {};
  confute::ConditionVariable is_filled = {};
  int tokens = 0;
};
struct Give {
  void Run(Semaphore& semaphore) const {
    const std::lock_guard lock(semaphore.mutex);
    ++semaphore.tokens;
    if (semaphore.notifies) semaphore.is_filled.notify_all();
  }
  void Apply(int& tokens) const { ++tokens; }
};
struct Await {
  bool Blocks(const int& tokens) const { return tokens == 0; }
  int Run(Semaphore& semaphore) const {
    std::unique_lock lock(semaphore.mutex);
    while (semaphore.tokens == 0) {
      semaphore.is_filled.wait(lock);
      if (!semaphore.rechecks) break;
    }
    return --semaphore.tokens;
  }
  int Apply(int& tokens) const { return --tokens; }
};
using Semaphores = confute::Machine<int, Give, Await>;

TEST(Machines, TellLostWakeUpsFromWaitsThatTheModelExpects) {
  const auto check = [](bool notifies, bool rechecks) {
    return ForAll({.seed = 1, .runs = rechecks ? 1500U : 100'000U},
                  gen::ParallelPrograms<Semaphores>({.max_threads = 3}),
                  [=](const Semaphores::Parallel& program) {
                    Semaphore semaphore = {notifies, rechecks};
                    program.Run(semaphore);
                  });
  };
  const auto correct = check(true, true);
  EXPECT_TRUE(correct) << correct;
  EXPECT_THAT(check(false, true).report(), HasSubstr("{.threads = {{Await{}}, {Give{}}}}"));
  EXPECT_THAT(check(true, false).report(), HasSubstr("Await{} -> -1"));
}

struct Lock {
  void Run(Semaphore& semaphore) const { semaphore.mutex.lock(); }
};

TEST(Machines, ReportADeadlockInTheSuffix) {
  const auto result = ForAll({.runs = 1}, [] {
    const confute::Machine<int, Lock>::Parallel program = {.threads = {{}, {Lock{}}},
                                                           .suffix = {Lock{}}};
    Semaphore semaphore;
    program.Run(semaphore);
  });
  EXPECT_THAT(result.report(), HasSubstr("the main thread waits for mutex 1, held by thread 1"));
}

// A result that only some interleavings make, and that must be destroyed before earlier ones.

struct Lease {
  std::shared_ptr<void> guard;
};
struct Slots {
  int used = 0;
  int leases = 0;
};
struct Acquire {
  New<Lease> lease;
  bool Throws(const int& used) const { return used == 3; }
  void Run(Slots& slots) const {
    if (slots.used == 3) throw std::length_error("full");
    ++slots.used;
    const int serial = ++slots.leases;
    lease.Set({{&slots, [serial](Slots* owner) { CONFUTE_CHECK_EQ(owner->leases--, serial); }}});
  }
  void Apply(int& used) const { ++used; }
};
struct Use {
  Ref<Lease> lease;
  void Run(Slots& /*slots*/) const { CONFUTE_CHECK(lease->guard != nullptr); }
};

TEST(Machines, UseOnlyResultsThatWereMadeAndDestroyTheLatestFirst) {
  const auto result =
      ForAll(kQuick, [](const confute::Machine<int, Acquire, Use>::Parallel& program) {
        Slots slots;
        program.Run(slots);
      });
  EXPECT_TRUE(result) << result;
  EXPECT_THAT(result.report(), HasSubstr("no call of ForAll had a scheduling point"));
}

struct ReadStale {
  int Run(Counter& counter) const { return counter.stale_value; }
  int Apply(const int& value) const { return value; }
};

TEST(Machines, SequentialConsistencyAllowsStaleReads) {
  const auto check = [](confute::Consistency consistency, bool is_in_suffix) {
    return ForAll({.runs = 1}, [=] {
      confute::Machine<int, Increment, ReadStale>::Parallel program = {
          .threads = {{Increment{}}, {}}};
      (is_in_suffix ? program.suffix : program.threads[1]).emplace_back(ReadStale{});
      Counter counter;
      program.Run(counter, {.consistency = consistency});
    });
  };
  EXPECT_TRUE(check(confute::Consistency::kSequential, false));
  EXPECT_FALSE(check(confute::Consistency::kSequential, true));
  EXPECT_THAT(check(confute::Consistency::kLinearizable, false).report(),
              HasSubstr("thread 1: ReadStale{} -> 0: the model expects 1"));
}

}  // namespace
