// Implements libFuzzer's callbacks: runs each input, and has the mutator make the next one.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/fuzz/afl_mutator.h"
#include "engine/fuzz/crash_reporter.h"
#include "engine/fuzz/fuzzer_watchdog.h"
#include "engine/fuzz/libfuzzer_mutator.h"
#include "engine/fuzz/slow_run_timer.h"
#include "engine/fuzz/statistics.h"
#include "engine/mutate/mutator.h"
#include "engine/support/mapping.h"

namespace confute::internal {

class FuzzSession {
 public:
  FuzzSession(const Target& target, LastInput& last_input);

  // Returns false if the case was rejected.
  bool TestOneInput(std::string_view input);

  // Both write into `out`, and return how much. Mutate's input lies at the start of `out`.
  size_t Mutate(std::string_view input, std::span<char> out, uint64_t seed);
  size_t CrossOver(std::string_view first, std::string_view second, std::span<char> out,
                   uint64_t seed);

  // After the first inputs, Mutate returns only this one.
  void SetOnlyMutant(std::string input) { fixed_input_ = std::move(input); }
  // Mutate returns these before any mutants.
  void TryFirst(std::vector<std::string> inputs) {
    first_inputs_.assign(inputs.rbegin(), inputs.rend());
  }

  // Uses the program's own mutator instead of ours, unless it is null.
  using ByteMutator = size_t (*)(uint8_t* data, size_t size, size_t max_size, unsigned seed);
  void UseByteMutator(ByteMutator mutate) { byte_mutator_ = mutate; }

 private:
  void Start();
  void StartMutating();
  void CountRejection(const char* reason);
  void NoteStartingInput(std::string_view input);
  void BecomeChild();
  void Finish();
  void WarnOfRejections();
  void StopIfNoCaseIsValid(uint64_t least_cases);
  RecordedRun last_run() const;

  const Target& target_;
  LastInput& last_input_;
  CrashReporter reporter_;
  FuzzerWatchdog watchdog_;
  Mapping<CaseBuffer> buffer_;
  Mutator mutator_;
  LibFuzzerMutator adapter_{mutator_};
  AflMutator afl_;
  ByteMutator byte_mutator_ = nullptr;
  std::string fixed_input_;
  std::vector<std::string> first_inputs_;  // The next one is last.
  std::vector<uint64_t> sample_hashes_;
  Rejections rejections_;
  SlowRunTimer timer_;
  Duration slow_time_{};      // Of the last run.
  pthread_t thread_{};        // The one that runs the cases.
  bool is_mutating_ = false;  // Some engines never call the mutator, and replays do not.
  bool is_child_ = false;     // This process was forked by the property.
  bool has_logged_ = false;
  bool has_watched_ = false;
  bool has_warned_of_rejections_ = false;
  bool has_warned_of_size_ = false;
};

}  // namespace confute::internal
