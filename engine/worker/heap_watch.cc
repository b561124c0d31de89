#include "engine/worker/heap_watch.h"

#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <string>

#include "engine/failure/sanitizers.h"
#include "engine/run/fatal_hooks.h"
#include "engine/support/files.h"
#include "engine/support/format.h"

namespace confute::internal {
namespace {

constinit std::atomic<int64_t> live_allocations = 0;
constinit size_t allocation_limit = 0;

[[gnu::noinline]] void ReportOversizedAllocation(size_t size) {
  RawFailure failure(FailureKind::kOutOfMemory, "", "out of memory, on allocating ");
  (failure.message += fmt::format_int(size).c_str()) += " bytes";
  ReportFatal(failure);
}

void OnMalloc(const volatile void* /*pointer*/, size_t size) {
  live_allocations.fetch_add(1, std::memory_order_relaxed);
  if (allocation_limit != 0 && size >= allocation_limit) ReportOversizedAllocation(size);
}

void OnFree(const volatile void* /*pointer*/) {
  live_allocations.fetch_sub(1, std::memory_order_relaxed);
}

// The report starts with the largest leak, whose frames are lines like "    #1 0x55d1c0 in ...".
void ReadFirstStack(const std::string& report, RawStack& stack) {
  const size_t start = report.find("leak of ");
  const size_t end = report.find("\n\n", start);
  for (size_t at = report.find("  #", start); at < end; at = report.find("  #", at + 1)) {
    const size_t address = report.find("0x", at);
    if (address < end) stack.Push(std::strtoull(&report[address], nullptr, 16) + 1);
  }
}

}  // namespace

void WatchHeap(size_t limit) {
  allocation_limit = limit;
  if (__sanitizer_install_malloc_and_free_hooks != nullptr) {
    __sanitizer_install_malloc_and_free_hooks(OnMalloc, OnFree);
  }
}

int64_t LiveAllocations() { return live_allocations.load(std::memory_order_relaxed); }

[[gnu::noinline, gnu::no_sanitize_address]] void WipeDeadFrames() {
  volatile uintptr_t area[8192];
  for (volatile uintptr_t& word : area) word = 0;
}

bool FindLeak(RawFailure& failure) {
  if (__lsan_do_recoverable_leak_check == nullptr) return false;
  const Descriptor report = MakeMemoryFile();
  // NOLINTBEGIN(performance-no-int-to-ptr)
  __sanitizer_set_report_fd(reinterpret_cast<void*>(intptr_t{report.get()}));
  const bool has_leaked = __lsan_do_recoverable_leak_check() != 0;
  __sanitizer_set_report_fd(reinterpret_cast<void*>(intptr_t{STDERR_FILENO}));
  // NOLINTEND(performance-no-int-to-ptr)
  if (!has_leaked) return false;

  std::string text(size_t{1} << 16, '\0');
  text.resize(
      static_cast<size_t>(std::max<ssize_t>(0, pread(report.get(), text.data(), text.size(), 0))));
  failure.SetKind(FailureKind::kLeak);
  ReadFirstStack(text, failure.stack);
  return true;
}

}  // namespace confute::internal
