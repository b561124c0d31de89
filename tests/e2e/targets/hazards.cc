// Properties that do to their process what real libraries do: timers, signals, jumps and forks.

#include <confute/confute.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cassert>
#include <csetjmp>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>
#include <vector>

namespace gen = confute::gen;

namespace {

volatile int sink;

[[noreturn]] void Spin() {
  while (true) sink = 1;
}

template <class Function>
void InChild(const Function& function) {
  const pid_t child = fork();
  if (child == 0) {
    function();
    _exit(0);
  }
  waitpid(child, nullptr, 0);
}

void RequirePositive(int n) noexcept { CONFUTE_ASSUME(n > 0); }

}  // namespace

// These end their run in some way from 200 on.

CONFUTE_PROPERTY(TakesTheTimer, (uint8_t n)) {
  std::signal(SIGALRM, [](int /*signal*/) {});
  alarm(100);
  if (n >= 200) Spin();
  alarm(0);
}

CONFUTE_PROPERTY(BlocksSignals, (uint8_t n)) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  if (n >= 200) Spin();
}

CONFUTE_PROPERTY(StopsItself, (uint8_t n)) {
  if (n >= 200) raise(SIGSTOP);
}

CONFUTE_PROPERTY(EndsItsThread, (uint8_t n)) {
  if (n >= 200) pthread_exit(nullptr);
}

CONFUTE_PROPERTY(ExitsQuietly, (uint8_t n)) {
  if (n >= 200) _exit(0);
}

CONFUTE_PROPERTY(RaisesTerm, (uint8_t n)) {
  if (n >= 200) raise(SIGTERM);
}

CONFUTE_PROPERTY(RaisesUser, (uint8_t n)) {
  if (n >= 200) kill(getpid(), SIGUSR1);
}

CONFUTE_PROPERTY(RaisesAlarm, (uint8_t n)) {
  if (n >= 200) raise(SIGALRM);
}

CONFUTE_PROPERTY(BreaksAPipe, (uint8_t n)) {
  int ends[2];
  if (n < 200 || pipe(ends) != 0) return;
  close(ends[0]);
  sink = static_cast<int>(write(ends[1], "x", 1));
}

CONFUTE_PROPERTY(KillsItself, (uint8_t n)) {
  if (n >= 200) raise(SIGKILL);
}

CONFUTE_PROPERTY(BecomesASleeper, (uint8_t n)) {
  if (n >= 200) execlp("sleep", "sleep", "1000", nullptr);
}

CONFUTE_PROPERTY(IgnoresAborts, (uint8_t n)) {
  std::signal(SIGABRT, SIG_IGN);
  CONFUTE_CHECK_LT(n, 200);
}

// glibc notices inside free, and aborts with its arena locked.
CONFUTE_PROPERTY(FreesTwice, (uint8_t n)) {
  if (n < 200) return;
  void* volatile const block = std::malloc(100'000);
  void* volatile const guard = std::malloc(100'000);
  std::free(block);
  std::free(block);
  std::free(guard);
}

CONFUTE_PROPERTY(ChecksInChild, (uint8_t n)) {
  InChild([&] { CONFUTE_CHECK_LT(n, 200); });  // [child]
}

CONFUTE_PROPERTY(ChecksInUnawaitedChild, (uint8_t n)) {
  std::signal(SIGCHLD, SIG_IGN);
  if (fork() == 0) CONFUTE_CHECK_LT(n, 200);
}

CONFUTE_PROPERTY(ForgetsToInitialize, (uint8_t n)) {
  static bool is_ready = false;
  CONFUTE_CHECK(is_ready || n < 200);
  is_ready = true;
}

// As libpng and Lua report errors.
CONFUTE_PROPERTY(JumpsOutOfLoops, (confute::Source & s)) {
  static std::jmp_buf on_error;
  for (confute::Loop files(s, "files", {.max_size = 5}); files.Next();) {
    if (setjmp(on_error) != 0) continue;
    for (confute::Loop rows(s, "rows", {.max_size = 5}); rows.Next();) {
      if (s.Draw("row", gen::Integers(0, 3)) == 1) std::longjmp(on_error, 1);
    }
  }
  if (setjmp(on_error) != 0) return;
  for (confute::Loop steps(s, "steps", {.max_size = 20}); steps.Next();) {
    const int n = s.Draw("n", gen::Integers(0, 255));
    if (n < 100) std::longjmp(on_error, 1);
    CONFUTE_CHECK_NE(n, 200);
  }
}

// These are correct.

CONFUTE_PROPERTY(Passes, (uint8_t n)) {
  if (n == 7) sink = n;
}

CONFUTE_PROPERTY(ExpectsDeath, (bool dies)) {
  InChild([&] { assert(!dies); });
}

CONFUTE_PROPERTY(LeavesAThread, (bool leaves)) {
  if (leaves) std::thread(sleep, 60).detach();
}

CONFUTE_PROPERTY(LeavesADaemon, (bool leaves)) {
  if (!leaves) return;
  InChild([] {
    setsid();
    closefrom(0);
    const pid_t daemon = fork();
    if (daemon == 0) sleep(60);
    std::ofstream("daemon") << daemon;
  });
}

pid_t StartHelper() {
  const pid_t helper = fork();
  if (helper > 0) return helper;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  while (true) pause();
}

CONFUTE_PROPERTY(AsksAHelper, (const pid_t& helper, bool asks), Fixture<"helper">(StartHelper)) {
  if (asks) CONFUTE_CHECK_EQ(kill(helper, 0), 0);
}

CONFUTE_PROPERTY(WaitsForAllChildren, (bool forks)) {
  if (forks && fork() == 0) _exit(0);
  while (wait(nullptr) > 0) {
  }
}

CONFUTE_PROPERTY(AssumesInNoexcept, (int8_t n, const std::vector<int>& held)) {
  RequirePositive(n);
  sink = static_cast<int>(held.size()) / n;
}

CONFUTE_PROPERTY(AssumesPastCatchAll, (int8_t n)) {
  try {
    CONFUTE_ASSUME(n > 0);
  } catch (...) {
    sink = 0;
  }
  sink = sink / n;
}

CONFUTE_PROPERTY(ExitsOnAnotherThread, (uint8_t n)) {
  static const auto* const thread = new std::thread([] {
    usleep(100'000);
    std::exit(0);
  });
  sink = n + thread->joinable();
}
