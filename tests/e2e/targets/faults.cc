// Properties that misbehave. Most draw in their bodies, so that --export runs them too.

#include <confute/confute.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <thread>
#include <utility>

namespace gen = confute::gen;

namespace {

int DrawNumber(confute::Source& s) { return s.Draw("n", gen::Integers(0, 255)); }

// Long enough to be seen as a stray, and no longer.
[[noreturn]] void Linger() {
  sleep(60);
  _exit(0);
}

void LeaveAChild() {
  static bool has_child = false;
  if (!std::exchange(has_child, true) && fork() == 0) Linger();
}

}  // namespace

CONFUTE_PROPERTY(Small, (confute::Source & s)) { CONFUTE_CHECK_LT(DrawNumber(s), 100); }

CONFUTE_PROPERTY(Passes, (confute::Source & s)) { DrawNumber(s); }

// The first run to find the file "wait" removes it, leaves its process id in "waiting", and waits.
CONFUTE_PROPERTY(Waits, (confute::Source & s)) {
  const int n = DrawNumber(s);
  if (unlink("wait") == 0) {
    LeaveAChild();
    symlink(std::to_string(getpid()).c_str(), "waiting");
    Linger();
  }
  CONFUTE_CHECK_LT(n, 100);
}

CONFUTE_PROPERTY(ChildReturns, (confute::Source & s)) {
  const int n = DrawNumber(s);
  static bool is_child = false;
  static int children = 0;
  if (is_child) {
    close(creat("a child ran another case", 0666));
    _exit(0);
  }
  if (++children <= 2) {
    const pid_t child = fork();
    is_child = child == 0;
    if (is_child) return;
    waitpid(child, nullptr, 0);
  }
  CONFUTE_CHECK_LT(n, 100);
}

CONFUTE_PROPERTY(ChildLingers, (confute::Source & s)) {
  LeaveAChild();
  CONFUTE_CHECK_LT(DrawNumber(s), 100);
}

CONFUTE_PROPERTY(ThreadLingers, (confute::Source & s)) {
  static int threads = 0;
  if (++threads <= 4) std::thread(Linger).detach();
  CONFUTE_CHECK_LT(DrawNumber(s), 100);
}

CONFUTE_PROPERTY(ClosesDescriptors, (confute::Source & s)) {
  for (int fd = 0; fd < 64; ++fd) close(fd);
  CONFUTE_CHECK_LT(DrawNumber(s), 100);
}

// Its file takes the numbers of all other descriptors, and must stay empty.
CONFUTE_PROPERTY(ReusesDescriptors, (confute::Source & s)) {
  for (int fd = 3; fd < 64; ++fd) close(fd);
  for (int fd = 3; fd < 64; ++fd) open("its file", O_RDWR | O_CREAT | O_APPEND, 0666);
  CONFUTE_CHECK_LT(DrawNumber(s), 100);
}

CONFUTE_PROPERTY(ChangesFolder, (confute::Source & s)) {
  chdir("elsewhere");
  CONFUTE_CHECK_LT(DrawNumber(s), 100);
}

CONFUTE_PROPERTY(ChangesFolderAndPasses, (confute::Source & s)) {
  chdir("elsewhere");
  if (DrawNumber(s) == 7) std::puts("seven");
}

// More than a pipe holds, and no end of line.
CONFUTE_PROPERTY(Floods, (confute::Source & s)) {
  static const std::string flood(size_t{1} << 17, '~');
  for (std::FILE* stream : {stdout, stderr}) std::fputs(flood.c_str(), stream);
  CONFUTE_CHECK_LT(DrawNumber(s), 100);
}

CONFUTE_PROPERTY(DrawsDifferently, (confute::Source & s)) {
  const int n = DrawNumber(s);
  static std::minstd_rand luck(getpid());
  for (auto count = luck() % 4; count > 0; --count) {
    if (luck() % 2 == 0) {
      s.Draw("extra", gen::Text({.max_size = 3}));
    } else {
      s.Draw("extra", gen::Vectors(gen::Any<bool>(), {.max_size = 3}));
    }
  }
  CONFUTE_CHECK_LT(n, 100);
}
