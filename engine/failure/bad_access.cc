#include "engine/failure/bad_access.h"

#include <ucontext.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "engine/failure/sanitizers.h"

namespace confute::internal {
namespace {

// How ASan lays out the variables of a function. A frame starts with this, in its left red zone.
struct AsanFrame {
  uintptr_t magic;
  const char* description;  // A count, then for each: offset, size, name's length, "name:line".
  uintptr_t function;
};

constexpr size_t kWidestLoad = 64;
constexpr uintptr_t kAsanFrameAlignment = 32;
constexpr uintptr_t kLargestAsanFrame = uintptr_t{8} << 20;
// ASan takes a global to be near an address that lies this far before it.
constexpr uintptr_t kNearGlobal = 64;
// The magic number and the shadow byte of a live frame, and of one that has returned.
constexpr std::pair<uintptr_t, uint8_t> kAsanFrameMarks[] = {{0x41B58AB3, 0xF1},
                                                             {0x45E0360E, 0xF5}};

[[gnu::no_sanitize_address]] AsanFrame FindAsanFrame(uintptr_t address) {
  size_t scale = 0;
  size_t offset = 0;
  Indirect(__asan_get_shadow_mapping)(&scale, &offset);
  for (uintptr_t start = address & -kAsanFrameAlignment; address - start < kLargestAsanFrame;
       start -= kAsanFrameAlignment) {
    const auto* const frame = reinterpret_cast<const AsanFrame*>(start);
    for (const auto& [magic, shadow] : kAsanFrameMarks) {
      if (*reinterpret_cast<const uint8_t*>((start >> scale) + offset) == shadow &&
          frame->magic == magic) {
        return {start, frame->description, frame->function};
      }
    }
  }
  return {};
}

size_t TakeNumber(std::string_view& text) {
  size_t number = 0;
  const char* const end = std::from_chars(text.begin(), text.end(), number).ptr;
  text.remove_prefix(std::min<size_t>(end - text.begin() + 1, text.size()));
  return number;
}

// ASan gives the start of a load or store, but the first bad byte of a call such as memcpy.
void SkipGoodBytes(BadAccess& access) {
  for (uintptr_t byte = *access.address;
       byte - *access.address < std::min(access.size, kWidestLoad); ++byte) {
    if (Indirect(__asan_address_is_poisoned)(reinterpret_cast<void*>(byte)) == 0) continue;
    access.address = byte;
    return;
  }
}

uintptr_t NearestGoodByte(uintptr_t address) {
  for (uintptr_t distance = 0; distance < kLargestAsanFrame; ++distance) {
    for (const uintptr_t byte : {address - distance, address + distance}) {
      if (Indirect(__asan_address_is_poisoned)(reinterpret_cast<void*>(byte)) == 0) return byte;
    }
  }
  return address;
}

void DescribeStackVariable(RawFailure& failure) {
  BadAccess& access = failure.access;
  const auto [start, description, function] = FindAsanFrame(*access.address);
  if (description == nullptr) return;
  std::string_view rest = description;
  for (size_t count = TakeNumber(rest); count > 0; --count) {
    BadAccess variable = access;
    variable.region = BadAccess::Region::kStack;
    variable.block = start + TakeNumber(rest);
    variable.block_size = TakeNumber(rest);
    std::string_view name = rest.substr(0, TakeNumber(rest));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    variable.variable = name.substr(0, name.find(':'));
    name.remove_prefix(std::min(variable.variable.view().size() + 1, name.size()));
    variable.declaring_line = static_cast<int>(TakeNumber(name));
    if (access.region != variable.region || variable.Distance() < access.Distance())
      access = variable;
  }
  failure.allocated.Push(function + 1);
}

void ReadHeapStack(decltype(__asan_get_alloc_stack)* get, uintptr_t address, RawStack& stack) {
  void* frames[RawStack::kCapacity];
  int thread = 0;
  const size_t size =
      Indirect(get)(reinterpret_cast<void*>(address), frames, std::size(frames), &thread);
  for (size_t i = 0; i < size; ++i) stack.Push(reinterpret_cast<uintptr_t>(frames[i]) + 1);
}

void LocateBlock(uintptr_t address, BadAccess& access) {
  char name[128] = {};
  void* block = nullptr;
  Indirect(__asan_locate_address)(reinterpret_cast<void*>(address), name, sizeof(name), &block,
                                  &access.block_size);
  access.block = reinterpret_cast<uintptr_t>(block);
  access.variable = name;
}

}  // namespace

void DescribeAddressError(RawFailure& failure) {
  BadAccess& access = failure.access;
  const auto address = reinterpret_cast<uintptr_t>(Indirect(__asan_get_report_address)());
  if (address == 0) return;
  access.address = address;
  access.size = Indirect(__asan_get_report_access_size)();
  if (access.size != 0) {
    access.type = Indirect(__asan_get_report_access_type)() != 0 ? BadAccess::Type::kWrite
                                                                 : BadAccess::Type::kRead;
  }
  SkipGoodBytes(access);
  const std::string_view cause = failure.cause.view();
  if (cause.starts_with("stack-")) return DescribeStackVariable(failure);
  if (cause.starts_with("global-")) access.region = BadAccess::Region::kGlobal;
  ReadHeapStack(__asan_get_alloc_stack, address, failure.allocated);
  if (failure.allocated.size == 0) return;
  ReadHeapStack(__asan_get_free_stack, address, failure.freed);
  access.region = BadAccess::Region::kHeap;
  access.is_freed = failure.freed.size != 0;
  LocateBlock(address, access);
}

BadAccess DescribeFault(const siginfo_t& info, [[maybe_unused]] const ucontext_t& context) {
  BadAccess access;
  // There is no address if a process sent the signal, or if the processor does not report it.
  if (info.si_code <= 0 || info.si_code == SI_KERNEL) return access;
  access.address = reinterpret_cast<uintptr_t>(info.si_addr);
#if defined(__x86_64__) || defined(__i386__)
  constexpr greg_t kWriteBit = 2;
  constexpr greg_t kFetchBit = 16;
  const greg_t error = context.uc_mcontext.gregs[REG_ERR];
  access.type = (error & kFetchBit) != 0   ? BadAccess::Type::kJump
                : (error & kWriteBit) != 0 ? BadAccess::Type::kWrite
                                           : BadAccess::Type::kRead;
#endif
  return access;
}

BadAccess WithGlobal(BadAccess access) {
  if (access.region != BadAccess::Region::kGlobal) return access;
  // ASan gives any variable near an address, so ask about several bytes of the nearest.
  const uintptr_t byte = NearestGoodByte(*access.address);
  for (uintptr_t back = 0; back <= kNearGlobal; ++back) {
    LocateBlock(byte - back, access);
    if (byte - access.block < access.block_size) return access;
  }
  access.region = BadAccess::Region::kUnknown;
  return access;
}

}  // namespace confute::internal
