// The child process in which a hunt runs libFuzzer.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/flags/target.h"
#include "engine/fuzz/last_input.h"
#include "engine/process/descendants.h"
#include "engine/support/clock.h"
#include "engine/support/files.h"
#include "engine/support/mapping.h"

namespace confute::internal {

// How a fuzzer ended.
enum class FuzzerEnd {
  kFinished,     // It reached its limits, or ran all its files.
  kInterrupted,  // This process was interrupted too.
  kFailed,       // It failed on its last input, which it may not have saved.
  kUsageError,   // It has printed the error.
  kError,        // An error of libFuzzer's, or a failure in one of its children.
};

class FuzzerProcess {
 public:
  // Starts a fuzzer with these further arguments, or throws Error. It returns in the child too,
  // unless the property has threads: the child then starts the program anew.
  FuzzerProcess(Target& target, const Mapping<LastInput>& last_input,
                std::vector<std::string> more_arguments);

  bool is_child() const { return pid_ == 0; }

  // Passes the child's log to `read_log` until the child ends, and then ends whatever it has left
  // running. It also passes "" several times a second. Passes an interrupt on to it. Throws Error
  // if something else stopped it early.
  FuzzerEnd Await(absl::FunctionRef<void(std::string_view)> read_log);

 private:
  int AwaitStatus(absl::FunctionRef<void(std::string_view)> read_log);
  void KillIfStuck(bool must_stop);

  LastInput& last_input_;
  Duration time_limit_;
  uint64_t earlier_runs_;
  Pipe log_;
  // Ends what the fuzzer leaves running, but spares earlier children such as a fixture's server.
  std::optional<Reaper> reaper_{std::in_place};
  pid_t pid_ = 0;
  uint64_t watched_run_ = 0;
  Duration time_in_run_{};
};

// Whether this process is such a child that has started the program anew.
bool IsRestartedFuzzer();

// Makes that process the hunt's fuzzer, and returns the memory that it shares with the hunt.
LastInput& BecomeRestartedFuzzer(Flags& flags);

}  // namespace confute::internal
