#include "engine/fuzz/fuzz_session.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "absl/algorithm/container.h"
#include "engine/codec/decoder.h"
#include "engine/fuzz/fuzzer_signals.h"
#include "engine/fuzz/host.h"
#include "engine/observe/comparisons.h"
#include "engine/observe/coverage.h"
#include "engine/observe/feedback.h"
#include "engine/process/imports.h"
#include "engine/process/lifetime.h"
#include "engine/report/feedback_report.h"
#include "engine/run/fatal_hooks.h"
#include "engine/run/random_cases.h"
#include "engine/support/bytes.h"
#include "engine/support/format.h"
#include "engine/support/msan.h"

namespace confute::internal {
namespace {

// Clang 14's libFuzzer quits if its first inputs reach no instrumented code, as happens when a
// filter rejects them. Bytes in this section count as coverage.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(8) uint8_t run_counter[8];
// Each sample sets a feature of its own in these, so that libFuzzer keeps it whatever it reaches.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] alignas(8) uint8_t sample_counters[32];

// This many rejections give the fuzzer time to learn what the assumptions require.
constexpr uint64_t kCasesBeforeWarning = uint64_t{1} << 16;
// A fuzzer gives up late, since valid cases may need a magic value.
constexpr uint64_t kCasesBeforeGivingUp = uint64_t{1} << 20;
constexpr uint64_t kLeastCasesToGiveUp = 10'000;

void ClearEdgeCounters() { std::fill(EdgeCounters().begin(), EdgeCounters().end(), 0); }

}  // namespace

FuzzSession::FuzzSession(const Target& target, LastInput& last_input)
    : target_(target),
      last_input_(last_input),
      reporter_(target, last_input),
      watchdog_(target.flags, last_input, reporter_),
      mutator_(target.property) {
  NoteSignalsOfProgram();
  for (const auto& [file, input] : target.samples.inputs)
    sample_hashes_.push_back(HashBytes(input));
  absl::c_sort(sample_hashes_);
  for (const std::string& name : target.flags.disabled_mutations) mutator_.weights().Disable(name);
}

// This waits for the first input, so that our exit handler is registered after libFuzzer's and runs
// before it.
void FuzzSession::Start() {
  SetFailureHandler(&reporter_);
  InstallFatalHooks();
  last_input_.files.Attach();
  last_input_.files.ForgetWrites();
  static FuzzSession* session = nullptr;
  session = this;
  SetExitCallback([] { session->Finish(); });
  thread_ = pthread_self();
  if (HasLibFuzzer()) WatchSignals(last_input_, /*has_ticks=*/!watchdog_.Start());
  pthread_atfork(nullptr, nullptr, [] {
    // A fork between cases comes from an engine's fork server, and that child must go on fuzzing.
    if (RunningCase() != nullptr) session->BecomeChild();
  });
}

void FuzzSession::BecomeChild() {
  DropCrashHandlers();
  // The signal comes when the forking thread ends, and only this one lasts as long as the fuzzer.
  if (!std::exchange(is_child_, true) && pthread_equal(thread_, pthread_self()) != 0)
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void FuzzSession::Finish() {
  last_input_.files.RemoveLeftovers();
  last_input_.has_finished = pthread_equal(thread_, pthread_self()) != 0;
  WarnOfRejections();
  if (is_mutating_ && !last_input_.is_running)
    reporter_.Log(FormatMachineWarnings(target_.property.name, feedback));
  if (target_.flags.stats)
    reporter_.Log(FormatStatistics(target_.property.name, rejections_, mutator_.weights()));
  if (!last_input_.is_running) StopIfNoCaseIsValid(kLeastCasesToGiveUp);
}

// Exiting with success would wrongly suggest that the property was tested. But ClusterFuzz would
// record a crash, so a harness goes on as it always has, and so does a run whose -max_len, which
// ClusterFuzz picks at random, may be the cause.
void FuzzSession::StopIfNoCaseIsValid(uint64_t least_cases) {
  const int64_t max_len = target_.flags.EngineNumber("max_len").value_or(0);
  const bool is_cut = max_len > 0 && std::cmp_less(max_len, kMaxInputBytes);
  if (target_.flags.mode != Mode::kHunt && (target_.property.is_harness || is_cut)) return;
  const uint64_t cases = feedback.current_case;
  const uint64_t rejected = rejections_.total();
  if (!is_mutating_ || !RejectionLimit{least_cases}.IsReached(cases - rejected, rejected)) return;
  reporter_.Log(Format("confute: {} rejected all {} cases, most often because {}\n",
                       target_.property.name, cases, rejections_.Sorted().front().text));
  ExitNow(kUsageExitCode);
}

void FuzzSession::WarnOfRejections() {
  if (has_warned_of_rejections_ || !is_mutating_) return;
  const std::string warning =
      FormatRejectionWarning(target_.property.name, rejections_, feedback.current_case);
  has_warned_of_rejections_ = !warning.empty();
  reporter_.Log(warning);
}

void FuzzSession::NoteStartingInput(std::string_view input) {
  mutator_.AllowSize(last_input_.size);
  if (sample_hashes_.empty()) return;
  const auto sample = absl::c_lower_bound(sample_hashes_, HashBytes(input));
  if (sample == sample_hashes_.end() || *sample != HashBytes(input)) return;
  const auto index = static_cast<size_t>(sample - sample_hashes_.begin());
  sample_counters[index % std::size(sample_counters)] =
      kDistinctCounts[index / std::size(sample_counters) % std::size(kDistinctCounts)];
}

bool FuzzSession::TestOneInput(std::string_view input) {
  const MsanChecks checks(MsanChecks::kOff);
  if (++feedback.current_case == 1) [[unlikely]]
    Start();
  last_input_.size = input.size() < kMaxInputBytes ? input.size() : kMaxInputBytes;
  CopyBytes(last_input_.bytes, input.data(), last_input_.size);
  last_input_.runs.store(last_input_.runs + 1, std::memory_order_relaxed);
  run_counter[0] = 1;
  if (target_.flags.mode == Mode::kHunt) last_input_.sample.Offer(last_input_.runs, input);
  if (target_.flags.keep_going && last_input_.saved.IsBanned(input)) [[unlikely]]
    return true;
  last_input_.is_running.store(true, std::memory_order_relaxed);
  reporter_.OnNewRun();

  if (!is_mutating_) [[unlikely]]
    NoteStartingInput(input);
  has_logged_ = is_mutating_ && mutator_.wants_comparisons();
  has_watched_ = !comparison_routing.watched.empty();
  if (has_logged_ || has_watched_) [[unlikely]]
    comparison_log.Clear();
  if (has_logged_) [[unlikely]]
    comparison_routing.StartLogging();
  if (afl_.is_asked()) [[unlikely]]
    ClearEdgeCounters();
  comparison_routing.is_watching = has_watched_;
  Decoder decoder({last_input_.bytes, last_input_.size});
  Chooser chooser(*buffer_, decoder, {.is_for_mutator = true});
  last_input_.files.BeginCase();
  timer_.Start();
  const Verdict verdict = Execute(target_.property, chooser);
  slow_time_ = timer_.Stop();
  if (is_child_) [[unlikely]]
    ExitNow(0);  // A forked child must not keep fuzzing.
  comparison_routing.is_logging = comparison_routing.is_watching = false;
  if (last_input_.files.EndCase(verdict == Verdict::kPassed)) [[unlikely]]
    last_input_.files.RemoveRecurrentLeftovers();
  last_input_.is_running.store(false, std::memory_order_relaxed);

  const bool is_rejected = verdict == Verdict::kRejected;
  // libFuzzer keeps no input that has no coverage. Before version 15 it ignores a harness's -1.
  if (verdict == Verdict::kFailed || (is_rejected && target_.property.is_harness)) [[unlikely]]
    ClearEdgeCounters();
  if (verdict != Verdict::kFailed && feedback.record_case == feedback.current_case)
    mutator_.SetBestCase(last_run());
  if (is_rejected) [[unlikely]]
    CountRejection(chooser.reject_reason());
  if (afl_.is_asked()) [[unlikely]]
    afl_.Answer(*this, last_input_.view(), mutator_.HasFoundNewEdge());
  return !is_rejected;
}

void FuzzSession::CountRejection(const char* reason) {
  rejections_.Count(reason);
  last_input_.rejected.store(last_input_.rejected + 1, std::memory_order_relaxed);
  if (rejections_.total() % kCasesBeforeWarning != 0) return;
  WarnOfRejections();
  StopIfNoCaseIsValid(kCasesBeforeGivingUp);
}

void FuzzSession::StartMutating() {
  // Our own counter keeps libFuzzer from noticing this.
  if (HasLibFuzzer() && EdgeCounters().empty() &&
      !IsImportedByLibrary("__sanitizer_cov_8bit_counters_init")) {
    reporter_.Log(
        "confute: this program has no coverage; compile its code with -fsanitize=fuzzer-no-link\n");
    ExitNow(kUsageExitCode);
  }
  is_mutating_ = true;
  comparison_routing.always_forwards =
      target_.flags.EngineFlag("use_value_profile").value_or("0") != "0" ||
      !mutator_.weights().IsEnabled(kComparison);
}

RecordedRun FuzzSession::last_run() const {
  return {last_input_.view(), buffer_->view(), has_logged_, has_watched_, slow_time_};
}

size_t FuzzSession::Mutate(std::string_view input, std::span<char> out, uint64_t seed) {
  if (last_input_.should_stop.load(std::memory_order_relaxed)) [[unlikely]] {
    Finish();
    ExitNow(0);
  }
  if (!is_mutating_) [[unlikely]] {
    last_input_.has_loaded_corpus = true;
    if (!first_inputs_.empty()) {
      const size_t size = first_inputs_.back().copy(out.data(), out.size());
      first_inputs_.pop_back();
      return size;
    }
    if (!fixed_input_.empty()) return fixed_input_.copy(out.data(), out.size());
    if (byte_mutator_ != nullptr) {
      return byte_mutator_(reinterpret_cast<uint8_t*>(out.data()), input.size(), out.size(),
                           static_cast<unsigned>(seed));
    }
    StartMutating();
  }
  const size_t size = adapter_.Mutate(input, last_run(), out, seed);
  if (mutator_.wanted_size() != 0 && !std::exchange(has_warned_of_size_, true)) [[unlikely]] {
    reporter_.Log(Format(
        "confute: warning: the values of {} take {} bytes or more, and inputs are cut at {}, so "
        "the last values are never varied. Pass -max_len={}.\n",
        target_.property.name, mutator_.wanted_size(), out.size(), 2 * mutator_.wanted_size()));
  }
  return size;
}

size_t FuzzSession::CrossOver(std::string_view first, std::string_view second, std::span<char> out,
                              uint64_t seed) {
  return is_mutating_ ? adapter_.CrossOver(first, second, last_run(), out, seed) : 0;
}

}  // namespace confute::internal
