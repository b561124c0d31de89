// The child process in which a hunt runs libFuzzer.
#pragma once

#include <sys/types.h>

#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/support/files.h"

namespace confute::internal {

// What libFuzzer exits with after SIGINT or SIGTERM.
inline constexpr int kLibFuzzerInterruptCode = 72;

class FuzzerProcess {
 public:
  // Forks, and so returns twice. Throws Error if it cannot.
  FuzzerProcess();

  bool is_child() const { return pid_ == 0; }

  // Passes the child's log to `read_log` until the child ends, and then ends whatever
  // it has left running. Passes an interrupt on to it. Returns its wait status.
  int Await(absl::FunctionRef<void(std::string_view)> read_log);

 private:
  std::vector<pid_t> Orphans() const;
  void EndOrphans() const;

  Pipe log_;
  std::vector<pid_t> earlier_children_;  // Such as a fixture's server.
  pid_t pid_ = 0;
};

}  // namespace confute::internal
