#include "engine/worker/forked_runner.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "engine/failure/identity.h"
#include "engine/failure/loop_watch.h"
#include "engine/process/descendants.h"
#include "engine/process/interrupt.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/format.h"
#include "engine/support/mapping.h"
#include "engine/worker/fork_server.h"
#include "engine/worker/spinner.h"
#include "engine/worker/worker.h"
#include "engine/worker/worker_memory.h"

namespace confute::internal {
namespace {

constexpr int kWatchIntervalMs = 10;
constexpr int kGraceMs = 500;
constexpr Duration kMaxStartTime = std::chrono::minutes(5);

class ForkedRunner final : public Runner {
 public:
  ForkedRunner(const Property& property, const MemoryLimits& limits, std::function<void()> on_wait);
  ~ForkedRunner() override;

  Outcome Run(const RunnerInput& input, const RunOptions& options) override;
  void Start(const Batch& batch, const RunOptions& options) override;
  Outcome Finish() override;
  RunMemory& memory() const override { return *memory_; }

 private:
  enum class Stop { kNone, kLimit, kInterrupt };

  void Post(WorkerMemory::Task task, const RunOptions& options);
  void Wake();
  // Waits briefly for a message. Returns whether some worker has died.
  bool AwaitMessage();
  Stop AwaitWorker();
  // Whether the present worker has started any request.
  bool IsWorkerUsed() const;
  // Ends a used worker, and waits until it is gone.
  void EndWorker(int signal);
  double ShareOfMemoryLimit() const;
  bool ShouldRetry(Stop stop) const;

  Mapping<WorkerMemory> memory_;
  Pipe requests_;
  Descriptor replies_;
  Spinner spinner_;
  pid_t server_ = 0;
  LoopWatch loop_watch_;
  std::function<void()> on_wait_;
  Clock::time_point started_;
  bool worker_may_hold_leaks_ = false;
};

ForkedRunner::ForkedRunner(const Property& property, const MemoryLimits& limits,
                           std::function<void()> on_wait)
    : Runner(property),
      memory_(property.restart_point == nullptr ? Sharing::kWithChildren : Sharing::kThroughFile),
      requests_(MakePipe()),
      on_wait_(std::move(on_wait)) {
  property.set_up();
  memory_->property = property;
  memory_->limits = limits;
  Pipe replies = MakePipe();
  server_ = StartForkServer(memory_, requests_.reader.get(), replies.writer.get());
  setpgid(server_, server_);
  replies_ = std::move(replies.reader);
}

ForkedRunner::~ForkedRunner() {
  // The server reaps its worker first, or that would be left to init as a zombie.
  memory_->is_closing = true;
  const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(kGraceMs);
  for (char message = 0; Clock::now() < deadline;) {
    if (const pid_t worker = memory_->worker; worker != 0) kill(worker, SIGKILL);
    if (PollForInput(replies_.get(), 1) > 0 && read(replies_.get(), &message, 1) == 0) break;
  }
  kill(-server_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(server_, nullptr, 0));
}

Outcome ForkedRunner::Run(const RunnerInput& input, const RunOptions& options) {
  if (const auto* script = std::get_if<EditedCase>(&input)) {
    memory_->script.Assign(script->view);
    memory_->replay = script->replay;
    Post(WorkerMemory::Task::kScript, options);
  } else {
    memory_->input_size = std::get<std::string_view>(input).copy(memory_->input, kMaxInputBytes);
    Post(WorkerMemory::Task::kInput, options);
  }
  return Finish();
}

void ForkedRunner::Start(const Batch& batch, const RunOptions& options) {
  memory_->batch = batch;
  Post(WorkerMemory::Task::kBatch, options);
}

bool ForkedRunner::IsWorkerUsed() const {
  const pid_t worker = memory_->worker;
  return worker != 0 && worker == memory_->started_by;
}

void ForkedRunner::Post(WorkerMemory::Task task, const RunOptions& options) {
  if (options.fresh || (options.check_leaks && worker_may_hold_leaks_)) EndWorker(SIGKILL);
  memory_->task = task;
  memory_->options = options;
  memory_->has_verdict = false;
  memory_->exceeded_limit = FailureKind::kTimeout;
  memory_->recording.node_count = 0;
  memory_->recording.input = {};
  worker_may_hold_leaks_ = (IsWorkerUsed() && worker_may_hold_leaks_) || !options.check_leaks;
  started_ = Clock::now();
  ++memory_->posted_request;
  Wake();
}

Outcome ForkedRunner::Finish() {
  Stop stop = AwaitWorker();
  if (ShouldRetry(stop)) {
    Post(memory_->task, memory_->options);
    stop = AwaitWorker();
  }
  Outcome outcome;
  outcome.time = Clock::now() - started_;
  outcome.ended_worker = memory_->finished_request != memory_->posted_request;
  if (stop == Stop::kInterrupt) return outcome;
  RawFailure& failure = memory_->failure;
  if (!memory_->has_verdict) {
    // The worker ended before it could record why.
    stop == Stop::kLimit ? failure.SetKind(memory_->exceeded_limit)
                         : failure.SetDeath(memory_->wait_status);
    memory_->verdict = Verdict::kFailed;
  }

  outcome.verdict = memory_->verdict;
  outcome.recorded = memory_->recording.CopyWithSpansClosed();
  outcome.reject_reason = memory_->reject_reason;
  outcome.input = memory_->recording.input;
  outcome.score = memory_->score;
  if (memory_->options.trace_edges || memory_->options.trace_features)
    outcome.counters = std::span(memory_->counters).first(CountCounters(memory_->options));
  const bool was_stopped = stop == Stop::kLimit && (failure.kind == FailureKind::kTimeout ||
                                                    failure.kind == FailureKind::kOutOfMemory);
  if (outcome.failed()) outcome.failure = Identify(failure, was_stopped ? &loop_watch_ : nullptr);
  if (memory_->options.describe) {
    outcome.values = memory_->transcript.Read();
    outcome.trace = memory_->trace.Read();
    outcome.attachments = memory_->trace.ReadAttachments();
    outcome.document = memory_->trace.ReadDocument();
    outcome.labels = memory_->trace.ReadLabels();
  }
  return outcome;
}

ForkedRunner::Stop ForkedRunner::AwaitWorker() {
  uint64_t tries = memory_->tries;
  Clock::time_point last_progress = started_;
  loop_watch_ = {};
  while (true) {
    const bool saw_death = AwaitMessage();
    if (memory_->finished_request == memory_->posted_request) return Stop::kNone;
    if (memory_->started_request != memory_->posted_request) {
      if (Clock::now() - started_ > kMaxStartTime) throw Error("a worker process does not respond");
      // The worker may have read the request's byte before it died.
      if (saw_death) Wake();
      if (IsInterrupted() && memory_->options.is_interruptible && memory_->ready_worker == 0)
        return Stop::kInterrupt;
      last_progress = Clock::now();
      continue;
    }
    if (!IsWorkerUsed()) return Stop::kNone;
    if (memory_->task == WorkerMemory::Task::kBatch && memory_->tries != tries) {
      tries = memory_->tries;
      last_progress = Clock::now();
      loop_watch_ = {};
    }
    const double time_used = 1.0 * (Clock::now() - last_progress) / memory_->options.time_limit;
    const double memory_used = saw_death ? 0 : ShareOfMemoryLimit();
    if (std::max(time_used, memory_used) > 0.5) loop_watch_.Sample(memory_->started_by);
    const bool is_interrupted = IsInterrupted() && memory_->options.is_interruptible;
    if (time_used <= 1 && memory_used <= 1 && !is_interrupted) continue;
    if (memory_used > 1) memory_->exceeded_limit = FailureKind::kOutOfMemory;
    EndWorker(StopSignal());
    return is_interrupted ? Stop::kInterrupt : Stop::kLimit;
  }
}

// SIGKILL mostly comes from outside, and then says nothing about the case.
bool ForkedRunner::ShouldRetry(Stop stop) const {
  const bool can_repeat =
      memory_->task != WorkerMemory::Task::kBatch && memory_->options.repeat_group == 0;
  return can_repeat && stop == Stop::kNone && !memory_->has_verdict &&
         WIFSIGNALED(memory_->wait_status) && WTERMSIG(memory_->wait_status) == SIGKILL;
}

// After the first signal, the worker gets a moment to record its stack before it is killed.
void ForkedRunner::EndWorker(int signal) {
  for (Clock::time_point next_signal; IsWorkerUsed(); AwaitMessage()) {
    if (Clock::now() < next_signal) continue;
    kill(memory_->started_by, std::exchange(signal, SIGKILL));
    next_signal = Clock::now() + std::chrono::milliseconds(kGraceMs);
  }
}

double ForkedRunner::ShareOfMemoryLimit() const {
  const pid_t worker = memory_->worker;
  if (memory_->limits.resident_mb == 0 || worker == 0) return 0;
  const uint64_t resident_mb = ResidentBytesOf(worker) >> 20;
  return static_cast<double>(resident_mb) / static_cast<double>(memory_->limits.resident_mb);
}

void ForkedRunner::Wake() {
  const char message = kWakeMessage;
  if (!WriteAll(requests_.writer.get(), {&message, 1}))
    throw SystemError("cannot reach the worker");
}

bool ForkedRunner::AwaitMessage() {
  if (on_wait_) on_wait_();
  if (!spinner_.Await(replies_.get()) && PollForInput(replies_.get(), kWatchIntervalMs) <= 0)
    return false;
  char buffer[64];
  const ssize_t count = TEMP_FAILURE_RETRY(read(replies_.get(), buffer, sizeof(buffer)));
  if (count <= 0) throw Error("the process that starts workers was killed");
  const std::string_view messages(buffer, static_cast<size_t>(count));
  if (messages.ends_with(kNoForkMessage))
    throw SystemError("cannot start a worker process", memory_->wait_status);
  if (messages.find(kNoInputMessage) != std::string_view::npos) {
    throw Error(
        Format("the program starts threads before {} runs, so each worker repeats its start, which "
               "reads standard input. Have it read a file, or start the threads in the property",
               property().name));
  }
  if (messages.ends_with(kNoStartMessage)) {
    RawFailure death;
    death.SetDeath(memory_->wait_status);
    throw Error(
        Format("the program starts threads before {} runs, so each worker repeats its start, and "
               "one ended there with {}. The start must work in several processes at once",
               property().name, death.message.view()));
  }
  return messages.find(kDeathMessage) != std::string_view::npos;
}

}  // namespace

std::unique_ptr<Runner> StartRunner(const Property& property, const MemoryLimits& limits,
                                    std::function<void()> on_wait) {
  return WrapForFeatures(std::make_unique<ForkedRunner>(property, limits, std::move(on_wait)));
}

}  // namespace confute::internal
