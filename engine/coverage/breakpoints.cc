#include "engine/coverage/breakpoints.h"

#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "engine/support/attributes.h"
#include "engine/support/error.h"
#include "engine/support/format.h"
#include "engine/worker/forked_runner.h"

namespace confute::internal {
namespace {

constexpr uint8_t kInt3 = 0xCC;

struct BreakpointTable {
  static constexpr size_t kCapacity = 5'000'000;

  void (*run)(Chooser& chooser, const void* context);
  int error;  // The errno of a worker that could not change its code.
  uintptr_t base;
  size_t count;
  uint32_t offsets[kCapacity];  // From `base`, in order.
  uint8_t first_bytes[kCapacity];
  bool was_hit[kCapacity];

  // Returns `count` if there is none. It calls nothing, since any library code may have
  // breakpoints.
  CONFUTE_UNCHECKED size_t Find(uintptr_t address) const {
    size_t low = 0;
    for (size_t high = count; low < high;) {
      const size_t middle = (low + high) / 2;
      if (base + offsets[middle] < address) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < count && base + offsets[low] == address ? low : count;
  }
  CONFUTE_UNCHECKED volatile uint8_t& CodeAt(size_t index) const {
    return *reinterpret_cast<volatile uint8_t*>(
        base + offsets[index]);  // NOLINT(performance-no-int-to-ptr)
  }
};

constinit BreakpointTable* breakpoint_table = nullptr;
struct sigaction earlier_trap_action;

CONFUTE_UNCHECKED void OnBreakpoint(int signal, siginfo_t* /*info*/,
                                    [[maybe_unused]] void* context) {
#if defined(__x86_64__)
  greg_t& next = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
  if (const size_t index = breakpoint_table->Find(next - 1); index < breakpoint_table->count) {
    breakpoint_table->CodeAt(index) = breakpoint_table->first_bytes[index];
    breakpoint_table->was_hit[index] = true;
    --next;
    return;
  }
#endif
  sigaction(signal, &earlier_trap_action, nullptr);
  raise(signal);
}

CONFUTE_UNCHECKED void SetBreakpoints(BreakpointTable& table) {
  breakpoint_table = &table;
  struct sigaction action {};
  action.sa_sigaction = OnBreakpoint;
  action.sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK;
  sigaction(SIGTRAP, &action, &earlier_trap_action);
  const uintptr_t page = table.base - table.base % static_cast<uintptr_t>(getpagesize());
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (mprotect(reinterpret_cast<void*>(page),
               table.base + table.offsets[table.count - 1] + 1 - page,
               PROT_READ | PROT_WRITE | PROT_EXEC) != 0) {
    table.error = errno;
    return;
  }
  for (size_t i = 0; i < table.count; ++i) {
    if (table.was_hit[i] || table.CodeAt(i) == kInt3) continue;
    table.first_bytes[i] = table.CodeAt(i);
    table.CodeAt(i) = kInt3;
  }
}

void RunWithBreakpoints(Chooser& chooser, const void* context) {
  if (breakpoint_table == nullptr) SetBreakpoints(ScratchOfWorker().As<BreakpointTable>());
  breakpoint_table->run(chooser, context);
}

}  // namespace

BreakpointRunner::BreakpointRunner(const Property& property, const MemoryLimits& limits,
                                   std::vector<uintptr_t> addresses) {
  std::sort(addresses.begin(), addresses.end());
  addresses.erase(std::unique(addresses.begin(), addresses.end()), addresses.end());
  if (addresses.size() > BreakpointTable::kCapacity)
    throw Error(Format("coverage by line is limited to {} places in a program",
                       BreakpointTable::kCapacity));
  Property wrapped = property;
  wrapped.run = RunWithBreakpoints;
  runner_ = StartRunner(wrapped, limits);
  auto& table = runner_->memory().scratch.As<BreakpointTable>();
  table.run = property.run;
  table.base = addresses.front();
  for (const uintptr_t address : addresses)
    table.offsets[table.count++] = static_cast<uint32_t>(address - table.base);
}

bool BreakpointRunner::WasHit(uintptr_t address) const {
  const auto& table = runner_->memory().scratch.As<BreakpointTable>();
  if (table.error != 0)
    throw SystemError("cannot set breakpoints in the program's code", table.error);
  const size_t index = table.Find(address);
  return index < table.count && table.was_hit[index];
}

}  // namespace confute::internal
