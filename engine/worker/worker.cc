#include "engine/worker/worker.h"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <variant>

#include "engine/choice/size.h"
#include "engine/codec/decoder.h"
#include "engine/failure/bad_access.h"
#include "engine/observe/coverage.h"
#include "engine/process/lifetime.h"
#include "engine/process/threads.h"
#include "engine/run/fatal_hooks.h"
#include "engine/run/races.h"
#include "engine/support/files.h"
#include "engine/support/outermost_frame.h"
#include "engine/worker/batches.h"
#include "engine/worker/forked_runner.h"
#include "engine/worker/heap_watch.h"
#include "engine/worker/spinner.h"

namespace confute::internal {
namespace {

uintptr_t StackPointerOf(const ucontext_t& context) {
#if defined(__x86_64__)
  return static_cast<uintptr_t>(context.uc_mcontext.gregs[REG_RSP]);
#elif defined(__i386__)
  return static_cast<uintptr_t>(context.uc_mcontext.gregs[REG_ESP]);
#elif defined(__aarch64__)
  return context.uc_mcontext.sp;
#else
  return 0;
#endif
}

class Worker final : public FailureHandler, public CaseExecutor {
 public:
  Worker(const Property& property, const WorkerSetup& setup)
      : property_(property),
        memory_(*setup.memory),
        pid_(getpid()),
        requests_(setup.requests),
        replies_(setup.replies) {}

  [[noreturn, gnu::noinline]] void Serve(const WorkerSetup& setup) {
    char message = 0;
    while (TEMP_FAILURE_RETRY(read(setup.requests, &message, 1)) == 1) {
      const uint64_t request = memory_.posted_request;
      if (request == memory_.started_request) continue;
      memory_.started_by = pid_;
      memory_.started_request = request;
      const Verdict verdict = RunTask();
      if (!memory_.has_verdict) SetVerdict(verdict);
      if (must_end_ || requests_.get() < 0 || replies_.get() < 0) break;
      memory_.finished_request = request;
      SendMessage(setup.replies, kWakeMessage);
      spinner_.Await(setup.requests);
    }
    ExitNow(0);
  }

  // If a child of the property kept the pipes open, the runner would not see the fork server die.
  void ClosePipes() const {
    close(requests_.get());
    close(replies_.get());
  }

  WorkerMemory& memory() const { return memory_; }
  bool must_end() const override { return must_end_; }

  bool WantsBody() override {
    if (options().skip_body) return false;
    // With draws in the body, the case is not known until it has run.
    if (!property_.draws_in_body) {
      const CaseView drawn = memory_.recording.view();
      if (options().bounded && std::is_gteq(CompareSize(drawn, memory_.bound.view()))) return false;
      if (options().repeat_group != 0 && IsRepeat(drawn)) return false;
    }
    memory_.calls.fetch_add(1, std::memory_order_relaxed);
    if (options().log_comparisons) {
      comparison_log.Clear();
      comparison_routing.StartLogging();
    }
    comparison_routing.clock = options().time_edges ? &memory_.edge_clock : nullptr;
    if (options().trace_edges) std::fill(EdgeCounters().begin(), EdgeCounters().end(), 0);
    return true;
  }

  void OnFatal(const RawFailure& failure) override {
    if (getpid() != pid_) return;  // A child of the property's.
    if (failure.kind == FailureKind::kLeak && is_checking_for_leak_) return;
    EndIfIdle();
    if (const Chooser* chooser = RunningCase();
        chooser && chooser->status() != DrawStatus::kValid) {
      if (!memory_.has_verdict) SetVerdict(Verdict::kSkipped);
    }
    Record(failure);
    ExitNow(0);
  }

  bool IsLockFree() const override { return true; }

  void OnFailedCheck(RawFailure& failure, bool can_unwind) override {
    EndIfIdle();
    if (options().describe && failure.stack.size == 0) failure.stack.Capture();
    Record(failure);
    if (!can_unwind) ExitNow(0);
  }

  void OnSanitizerSummary(const char* /*summary*/) override {}

  void OnSignal(int signal, const siginfo_t& info, const ucontext_t& context) {
    const uintptr_t stack_pointer = StackPointerOf(context);
    RawFailure failure;
    const auto address = reinterpret_cast<uintptr_t>(info.si_addr);
    if (signal == StopSignal()) {
      failure.SetKind(memory_.exceeded_limit);
    } else if (signal == SIGSEGV && address + 4096 > stack_pointer &&
               address < stack_pointer + 65536) {
      failure.SetKind(FailureKind::kStackOverflow);
    } else {
      failure.SetSignal(signal);
      if (signal == SIGFPE && info.si_code == FPE_INTDIV) failure.message = "division by zero";
      if (signal == SIGSEGV || signal == SIGBUS) failure.access = DescribeFault(info, context);
    }
    ReportFatal(failure);
    // Only a child of the property's gets here.
    std::signal(signal, SIG_DFL);
    raise(signal);
  }

 private:
  const RunOptions& options() const { return memory_.options; }

  // Between requests, a failure comes from a thread that an earlier run left behind. It must not be
  // blamed on the next run.
  void EndIfIdle() const {
    if (memory_.started_by != pid_ || memory_.finished_request == memory_.started_request)
      ExitNow(0);
  }

  Verdict RunTask() {
    SetTraceLog(options().describe ? &memory_.trace : nullptr);
    SetDefinitions(&memory_.definitions);
    if (memory_.task == WorkerMemory::Task::kInput)
      return Run<Decoder>(std::string_view(memory_.input, memory_.input_size));
    if (memory_.task == WorkerMemory::Task::kScript)
      return Run<ReplaySupplier>(memory_.script.view(), memory_.replay);
    return RunPostedBatch(memory_, *this);
  }

  Verdict RunCase(Supplier& supplier) override {
    memory_.tries.fetch_add(1, std::memory_order_relaxed);
    Chooser chooser(memory_.recording, supplier,
                    {.max_length = options().bounded ? memory_.bound_length : UINT64_MAX,
                     .transcript = options().describe ? &memory_.transcript : nullptr});
    memory_.files.BeginCase();
    const Verdict verdict =
        options().trace_features ? ExecuteAndTraceFeatures(chooser) : Execute(property_, chooser);
    if (getpid() != pid_) ExitNow(0);  // The property forked, and its child returned.
    memory_.reject_reason = chooser.reject_reason();
    if (chooser.caveat() != nullptr) memory_.tally.caveat = chooser.caveat();
    return verdict;
  }

  Verdict FinishCase(Verdict verdict, bool may_have_leaked) override {
    // The fork server removes leftovers, once no static of this process can be using them.
    must_end_ = memory_.files.EndCase(verdict == Verdict::kPassed) || HasSkippedDestructors();
    if (must_end_ || !options().check_leaks || !may_have_leaked) return verdict;
    // A run that ended early may have leaked, and the next must not be blamed for that.
    must_end_ = verdict != Verdict::kPassed && !IsWorthALeakCheck(verdict);
    if (must_end_) return verdict;
    WipeDeadFrames();
    return CheckForLeak(verdict);
  }

  // The linker may take an instrumented copy of any library code, so none runs between the clearing
  // of the counters and their copying.
  Verdict ExecuteAndTraceFeatures(Chooser& chooser) {
    const size_t count = CountCounters(options());
    const size_t edge_count = std::min(EdgeCounters().size(), count);
    uint8_t* const edges = EdgeCounters().data();
    uint8_t* const extras = ExtraCounters().data();
    // Labels count only in a numbered case, and a score only if it is a record.
    ++feedback.current_case;
    feedback.records = 0;
    if (count > edge_count) std::memset(extras, 0, count - edge_count);
    std::memset(edges, 0, edge_count);
    const Verdict verdict = Execute(property_, chooser);
    std::memcpy(memory_.counters, edges, edge_count);
    if (count > edge_count) std::memcpy(memory_.counters + edge_count, extras, count - edge_count);
    memory_.score = feedback.records > 0 ? feedback.best_score : -INFINITY;
    return verdict;
  }

  // A sweep may reject many cases in a row. A leak check is then better than a new worker for each,
  // which would initialize its statics again.
  bool IsWorthALeakCheck(Verdict verdict) const {
    return verdict == Verdict::kRejected && memory_.task == WorkerMemory::Task::kBatch &&
           std::holds_alternative<Sweep>(memory_.batch) && !memory_.have_rejections_leaked;
  }

  [[gnu::noinline]] Verdict CheckForLeak(Verdict verdict) {
    RawFailure failure;
    SaveTraces();
    is_checking_for_leak_ = true;
    must_end_ = FindLeak(failure);
    is_checking_for_leak_ = false;
    if (!must_end_) return verdict;
    if (verdict == Verdict::kRejected) {
      memory_.have_rejections_leaked = true;
      return verdict;
    }
    Record(failure);
    return Verdict::kFailed;
  }

  bool IsRepeat(CaseView drawn) {
    const uint64_t hash = Combine(Hash(drawn), options().repeat_group);
    uint64_t& slot = memory_.recent_cases[Mix(hash) % std::size(memory_.recent_cases)];
    return std::exchange(slot, hash) == hash;
  }

  // The first failure of a run is the one that counts.
  void Record(const RawFailure& failure) {
    if (memory_.has_verdict) return;
    memory_.failure = failure;
    SetVerdict(Verdict::kFailed);
  }

  void SetVerdict(Verdict verdict) {
    SaveTraces();
    memory_.verdict = verdict;
    memory_.has_verdict = true;
  }

  void SaveTraces() {
    if (std::exchange(comparison_routing.is_logging, false))
      memory_.comparisons.CopyFrom(comparison_log);
    if (options().trace_edges)
      std::copy_n(EdgeCounters().begin(), CountCounters(options()), memory_.counters);
  }

  const Property property_;
  WorkerMemory& memory_;
  pid_t pid_;
  GuardedDescriptor requests_;
  GuardedDescriptor replies_;
  Spinner spinner_;
  bool must_end_ = false;
  bool is_checking_for_leak_ = false;
};

// A worker inherits the stack of whoever made its runner, where a test framework may be waiting
// with catch (...). An exception that leaves the property must not get there.
[[noreturn, gnu::noinline]] void ServeAsOutermostFrame(Worker& worker, const WorkerSetup& setup) {
  CONFUTE_OUTERMOST_FRAME();
  worker.Serve(setup);
}

void OnFatalSignal(int signal, siginfo_t* info, void* context) {
  auto* worker = static_cast<Worker*>(GetFailureHandler());
  if (worker == nullptr) ExitNow(0);
  worker->OnSignal(signal, *info, *static_cast<ucontext_t*>(context));
}

}  // namespace

size_t CountCounters(const RunOptions& options) {
  const size_t extras = options.trace_features ? ExtraCounters().size() : 0;
  return std::min(EdgeCounters().size() + extras, RunMemory::kMaxCounters);
}

void SendMessage(int fd, Message message) {
  const char byte = message;
  if (!WriteAll(fd, {&byte, 1})) ExitNow(0);
}

Scratch& ScratchOfWorker() { return static_cast<Worker*>(GetFailureHandler())->memory().scratch; }

void InstallWorkerHooks(WorkerMemory& memory) {
  SetFailureHandler(nullptr);
  InstallFatalHooks();
  for (const int signal : kFaultSignals) SetSignalHandler(signal, OnFatalSignal);
  SetSignalHandler(StopSignal(), OnFatalSignal);
  pthread_atfork(nullptr, nullptr, [] {
    if (const auto* worker = static_cast<Worker*>(GetFailureHandler())) worker->ClosePipes();
  });
  AllowRaces(&memory.edge_clock, sizeof(EdgeClock));
  memory.files.Attach();
  WatchHeap(memory.limits.allocation_mb << 20);
  RawStack().Capture();
}

void RunWorker(const Property& property, const WorkerSetup& setup) {
  Worker worker(property, setup);
  SetFailureHandler(&worker);
  setup.memory->ready_worker = getpid();
  ServeAsOutermostFrame(worker, setup);
}

}  // namespace confute::internal
