// Bodies that make files, and that remove them only if they get to their end.
#include <confute/confute.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace {

bool Claim(const std::string& path) {
  return close(open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY, 0600)) == 0;
}

bool RunShell(const char* command) {
  return std::system(command) == 0;  // NOLINT(bugprone-command-processor)
}

// The same in every job.
const std::string shared_name = std::filesystem::absolute("in." + std::to_string(getpid()));

}  // namespace

CONFUTE_PROPERTY(Locks, (const std::string& text)) {
  CONFUTE_CHECK(Claim("db.lock"));
  CONFUTE_ASSUME(!text.empty());
  CONFUTE_CHECK(text.size() < 3);
  unlink("db.lock");
}

CONFUTE_PROPERTY(CrashesInFolder, (const std::string& text)) {
  CONFUTE_CHECK(std::filesystem::create_directory("data/lock"));
  std::ofstream("data/lock/owner") << getpid();
  if (text.size() >= 3) std::abort();
  std::filesystem::remove_all("data/lock");
}

CONFUTE_PROPERTY(LooksFirst, (const std::string& text)) {
  CONFUTE_CHECK(!std::filesystem::exists(shared_name));
  std::ofstream(shared_name) << text;
  CONFUTE_CHECK(text.size() < 3);
  std::remove(shared_name.c_str());
}

CONFUTE_PROPERTY(Hangs, (bool hangs)) {
  CONFUTE_CHECK(Claim("db.lock"));
  if (hangs) {
    while (true) pause();
  }
  unlink("db.lock");
}

CONFUTE_PROPERTY(TouchesOthers, (bool /*unused*/)) {
  std::ofstream("log", std::ios::app) << "ran\n";
  close(open("old", O_CREAT | O_RDWR, 0600));
  // Both succeed on a file that exists, although they look like exclusive creation.
  close(open("old", O_PATH | O_CREAT | O_EXCL, 0600));
  if (FILE* file = std::fopen("old", "a,ccs=shift_jisx0213")) std::fclose(file);
  if (access("moved", F_OK) != 0) std::rename("precious", "moved");
  if (Claim("replaced")) CONFUTE_CHECK(RunShell("echo theirs > new; mv new replaced"));
  CONFUTE_CHECK(false);
}

CONFUTE_PROPERTY(Replaces, (bool /*unused*/)) {
  std::filesystem::copy_file("data", "data.new");
  std::remove("data");
  std::rename("data.new", "data");
  CONFUTE_CHECK(false);
}

CONFUTE_PROPERTY(MovesAside, (bool /*unused*/)) {
  if (std::filesystem::create_directory("work")) std::filesystem::copy_file("data", "work/data");
  std::ofstream("data") << "half";
  CONFUTE_CHECK(false);
}

// No hook sees what another program makes.
CONFUTE_PROPERTY(LocksByShell, (const std::string& text)) {
  CONFUTE_CHECK(RunShell("mkdir lock 2>/dev/null"));
  CONFUTE_CHECK(text.size() < 3);
  rmdir("lock");
}

CONFUTE_PROPERTY(SharesFile, (uint8_t byte)) {
  std::ofstream(shared_name) << int{byte};
  usleep(200);
  int stored = 0;
  std::ifstream(shared_name) >> stored;
  unlink(shared_name.c_str());
  CONFUTE_CHECK(stored < 128);
}

CONFUTE_PROPERTY(SharesUnseenLock, (uint8_t byte)) {
  CONFUTE_CHECK(symlinkat("owner", AT_FDCWD, "lock") == 0);
  usleep(200);
  unlinkat(AT_FDCWD, "lock", 0);
  CONFUTE_CHECK(byte < 128);
}
