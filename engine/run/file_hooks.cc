// Hooks the C library's functions that make or look at files, to tell CaseFiles about each call.
// The definitions are weak, so a program's own take precedence.
//
// This file is left out of unity builds, where its definitions would clash with calls of these
// functions.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

#include "engine/run/case_files.h"

namespace confute::internal {
namespace {

using Use = CaseFiles::Use;

// A file that is opened to append counts as a log, until something else reads or removes it.
Use UseOfFlags(int flags) {
  if ((flags & (O_CREAT | O_ACCMODE)) == O_RDONLY) return Use::kRead;
  if ((flags & (O_CREAT | O_EXCL)) == (O_CREAT | O_EXCL)) return Use::kClaim;
  if ((flags & O_APPEND) != 0) return Use::kAppend;
  return (flags & (O_CREAT | O_ACCMODE)) == (O_CREAT | O_WRONLY) ? Use::kWrite : Use::kUpdate;
}

Use UseOfMode(std::string_view mode) {
  mode = mode.substr(0, mode.find(','));  // The name of a character set may follow.
  if (mode.find('x') != std::string_view::npos && !mode.starts_with('r')) return Use::kClaim;
  if (mode.starts_with('a')) return Use::kAppend;
  if (mode.find('+') != std::string_view::npos) return Use::kUpdate;
  return mode.starts_with('r') ? Use::kRead : Use::kWrite;
}

// Returns an empty path for a socket that has no file.
auto SocketPath(const sockaddr* address, socklen_t size) {
  constexpr size_t kStart = offsetof(sockaddr_un, sun_path);
  std::array<char, sizeof(sockaddr_un::sun_path) + 1> path{};
  if (address != nullptr && size > kStart && address->sa_family == AF_UNIX) {
    std::strncpy(path.data(), reinterpret_cast<const char*>(address) + kStart,
                 std::min(size - kStart, path.size() - 1));
  }
  return path;
}

auto SharedMemoryPath(const char* name) {
  std::array<char, 512> path{};
  std::snprintf(path.data(), path.size(), "/dev/shm/%s", name + std::strspn(name, "/"));
  return path;
}

long OpenAt(int folder, const char* path, int flags, mode_t mode) {
  return syscall(SYS_openat, folder, path, flags, mode);
}

FILE* OpenStream(const char* path, const char* mode) {
  FILE* const stream = fdopen(static_cast<int>(OpenAt(AT_FDCWD, "/dev/null", O_RDONLY, 0)), "r");
  return stream == nullptr ? nullptr : std::freopen(path, mode, stream);
}

int RemoveFileOrFolder(const char* path) {
  if (unlinkat(AT_FDCWD, path, 0) == 0) return 0;
  return errno == EISDIR ? rmdir(path) : -1;
}

bool HasSucceeded(int result) { return result >= 0; }
bool HasSucceeded(const FILE* result) { return result != nullptr; }

template <class Call>
auto CallObserved(const CaseFiles::Request& request, Call call) {
  decltype(call()) result{};
  auto keep_result = [&] { return HasSucceeded(result = call()); };
  CaseFiles::Observe(
      request, [](void* context) { return (*static_cast<decltype(keep_result)*>(context))(); },
      &keep_result);
  return result;
}

// Returns null in a program that is linked statically.
void* NextDefinition(std::atomic<void*>& cache, const char* name) {
  if (cache.load(std::memory_order_relaxed) == nullptr)
    cache.store(dlsym(RTLD_NEXT, name), std::memory_order_relaxed);
  return cache.load(std::memory_order_relaxed);
}

void Install(const void* next, void** of_sanitizer, void* hook) {
  if (of_sanitizer != nullptr && next != nullptr && *of_sanitizer == next) *of_sanitizer = hook;
}

}  // namespace

// Each row has a function's name, the length of "real_" plus that name, its result type, its
// parameters, its arguments, its CaseFiles::Request, and a substitute for the library's definition.
// clang-format off
#define CONFUTE_FILE_FUNCTIONS(X) \
  X(open, 9, int, (const char* path, int flags, mode_t mode), (path, flags, mode), (UseOfFlags(flags), path), OpenAt(AT_FDCWD, path, flags, mode)) \
  X(open64, 11, int, (const char* path, int flags, mode_t mode), (path, flags, mode), (UseOfFlags(flags), path), OpenAt(AT_FDCWD, path, flags | O_LARGEFILE, mode)) \
  X(openat, 11, int, (int folder, const char* path, int flags, mode_t mode), (folder, path, flags, mode), (UseOfFlags(flags), path, folder), OpenAt(folder, path, flags, mode)) \
  X(openat64, 13, int, (int folder, const char* path, int flags, mode_t mode), (folder, path, flags, mode), (UseOfFlags(flags), path, folder), OpenAt(folder, path, flags | O_LARGEFILE, mode)) \
  X(creat, 10, int, (const char* path, mode_t mode), (path, mode), (Use::kWrite, path), OpenAt(AT_FDCWD, path, O_CREAT | O_WRONLY | O_TRUNC, mode)) \
  X(fopen, 10, FILE*, (const char* path, const char* mode), (path, mode), (UseOfMode(mode), path), OpenStream(path, mode)) \
  X(mkstemp, 12, int, (char* path), (path), (Use::kMakeUnique, path), mkostemp(path, 0)) \
  X(stat, 9, int, (const char* path, struct stat* status), (path, status), (Use::kRead, path), fstatat(AT_FDCWD, path, status, 0)) \
  X(lstat, 10, int, (const char* path, struct stat* status), (path, status), (Use::kRead, path), fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW)) \
  X(creat64, 12, int, (const char* path, mode_t mode), (path, mode), (Use::kWrite, path), OpenAt(AT_FDCWD, path, O_CREAT | O_WRONLY | O_TRUNC | O_LARGEFILE, mode)) \
  X(fopen64, 12, FILE*, (const char* path, const char* mode), (path, mode), (UseOfMode(mode), path), OpenStream(path, mode)) \
  X(mkstemp64, 14, int, (char* path), (path), (Use::kMakeUnique, path), mkostemp64(path, 0)) \
  X(stat64, 11, int, (const char* path, struct stat64* status), (path, status), (Use::kRead, path), fstatat64(AT_FDCWD, path, status, 0)) \
  X(lstat64, 12, int, (const char* path, struct stat64* status), (path, status), (Use::kRead, path), fstatat64(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW)) \
  X(access, 11, int, (const char* path, int mode), (path, mode), (Use::kRead, path), faccessat(AT_FDCWD, path, mode, 0)) \
  X(mkdir, 10, int, (const char* path, mode_t mode), (path, mode), (Use::kClaim, path), syscall(SYS_mkdirat, AT_FDCWD, path, mode)) \
  X(mkdirat, 12, int, (int folder, const char* path, mode_t mode), (folder, path, mode), (Use::kClaim, path, folder), syscall(SYS_mkdirat, folder, path, mode)) \
  X(mkfifo, 11, int, (const char* path, mode_t mode), (path, mode), (Use::kClaim, path), mkfifoat(AT_FDCWD, path, mode)) \
  X(symlink, 12, int, (const char* target, const char* path), (target, path), (Use::kClaim, path), symlinkat(target, AT_FDCWD, path)) \
  X(link, 9, int, (const char* source, const char* path), (source, path), (Use::kLinkTo, path, AT_FDCWD, source), linkat(AT_FDCWD, source, AT_FDCWD, path, 0)) \
  X(rename, 11, int, (const char* source, const char* path), (source, path), (Use::kMoveTo, path, AT_FDCWD, source), renameat(AT_FDCWD, source, AT_FDCWD, path)) \
  X(unlink, 11, int, (const char* path), (path), (Use::kRemove, path), unlinkat(AT_FDCWD, path, 0)) \
  X(unlinkat, 13, int, (int folder, const char* path, int flags), (folder, path, flags), (Use::kRemove, path, folder), syscall(SYS_unlinkat, folder, path, flags)) \
  X(renameat, 13, int, (int folder, const char* path, int new_folder, const char* new_path), (folder, path, new_folder, new_path), (Use::kRemove, path, folder), syscall(SYS_renameat2, folder, path, new_folder, new_path, 0)) \
  X(remove, 11, int, (const char* path), (path), (Use::kRemove, path), RemoveFileOrFolder(path)) \
  X(bind, 9, int, (int socket, const sockaddr* address, socklen_t size), (socket, address, size), (Use::kClaim, SocketPath(address, size).data()), syscall(SYS_bind, socket, address, size)) \
  X(shm_open, 13, int, (const char* name, int flags, mode_t mode), (name, flags, mode), (UseOfFlags(flags), SharedMemoryPath(name).data()), OpenAt(AT_FDCWD, SharedMemoryPath(name).data(), flags | O_NOFOLLOW | O_CLOEXEC, mode))
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming)
#define CONFUTE_LIST(...) __VA_ARGS__

// A sanitizer keeps the library's function in `__interception::real_NAME`.
#define CONFUTE_DEFINE_FILE_HOOK(name, length, Result, parameters, arguments, request, otherwise)  \
  [[gnu::weak]] extern void* real_##name __asm__("_ZN14__interception" #length "real_" #name "E"); \
  static constinit std::atomic<void*> next_##name = nullptr;                                       \
  static Result Hook_##name parameters {                                                           \
    const auto call = [&] {                                                                        \
      const auto next =                                                                            \
          reinterpret_cast<decltype(&Hook_##name)>(NextDefinition(next_##name, #name));            \
      return next != nullptr ? next arguments : static_cast<Result>(otherwise);                    \
    };                                                                                             \
    return CaseFiles::IsTracking() ? CallObserved({CONFUTE_LIST request}, call) : call();          \
  }                                                                                                \
  [[gnu::weak, gnu::visibility("default")]] Result Exported_##name parameters __asm__(#name);      \
  Result Exported_##name parameters { return Hook_##name arguments; }

CONFUTE_FILE_FUNCTIONS(CONFUTE_DEFINE_FILE_HOOK)

// The look-up is made now, since a crash may leave the loader locked.
#define CONFUTE_INSTALL_FILE_HOOK(name, ...) \
  Install(NextDefinition(next_##name, #name), &real_##name, reinterpret_cast<void*>(Hook_##name));
// NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)

void InstallFileHooks() {
  static constinit bool is_installed = false;
  if (std::exchange(is_installed, true)) return;
  CONFUTE_FILE_FUNCTIONS(CONFUTE_INSTALL_FILE_HOOK)
}

}  // namespace confute::internal
