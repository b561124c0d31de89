// Makes attempts of one kind under ASan, after one to warm up, and prints the seconds they took.
//
//   attempt_cost crash|pass|search COUNT
//   attempt_cost_bare fork COUNT
//
// Both programs are this file and the engine, because what a fork costs depends on the program.

#include <confute/confute.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <string_view>

#include "engine/run/registry.h"
#include "engine/worker/forked_runner.h"

namespace confute::testing {
namespace {

using namespace internal;  // NOLINT(google-build-using-namespace)

constexpr int kCrashStatus = 42;
constexpr uint8_t kBufferSize = 8;

[[gnu::noinline]] void WriteAt(size_t index) {
  const auto buffer = std::make_unique<char[]>(kBufferSize);
  static_cast<volatile char*>(buffer.get())[index] = 1;
}

CONFUTE_PROPERTY(Writes, (uint8_t index)) { WriteAt(index); }

// A figure for attempts that did something else would mislead.
void Require(bool is_as_meant) {
  if (is_as_meant) return;
  std::cerr << "an attempt did not end as it should\n";
  _exit(1);
}

void ForkAndCrash() {
  const pid_t child = fork();
  if (child == 0) {
    WriteAt(kBufferSize);
    _exit(0);
  }
  int status = 0;
  Require(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) &&
          WEXITSTATUS(status) == kCrashStatus);
}

Proposal ProposeBound(const Tree& bound, uint64_t /*index*/, Random& /*random*/) {
  return {bound.content()};
}

// `attempt(n)` makes n attempts.
void Time(uint64_t count, auto attempt) {
  attempt(1);
  const Clock::time_point start = Clock::now();
  attempt(count);
  std::cout << std::chrono::duration<double>(Clock::now() - start).count() << '\n';
}

void Measure(std::string_view kind, uint64_t count) {
  if (kind == "fork") {
    return Time(count, [](uint64_t n) {
      for (; n > 0; --n) ForkAndCrash();
    });
  }
  const auto runner = StartRunner(Properties().front());
  const bool crashes = kind == "crash";
  const Case script = runner->RunInput(std::string(1, crashes ? kBufferSize : 0), {}).recorded;
  if (kind == "search") {
    runner->SetBound(script);
    return Time(count, [&](uint64_t n) {
      const uint64_t calls = runner->memory().calls;
      runner->Start(Search{.propose = ProposeBound, .max_tries = n}, {});
      Require(runner->Finish().verdict == Verdict::kPassed && runner->memory().calls == calls + n);
    });
  }
  Time(count, [&](uint64_t n) {
    for (; n > 0; --n) {
      const Outcome outcome = runner->RunCase(script, {});
      Require(crashes ? outcome.failure.kind == FailureKind::kAddressSanitizer
                      : outcome.verdict == Verdict::kPassed);
    }
  });
}

}  // namespace
}  // namespace confute::testing

#ifdef BARE_ERROR_HOOK
extern "C" void __asan_on_error() { _exit(confute::testing::kCrashStatus); }
#endif

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  confute::testing::Measure(argv[1], std::strtoull(argv[2], nullptr, 10));
}
