// Logs the program's comparisons before libFuzzer, which defines the hooks itself. The linker sends
// them here when given --wrap for each name; cmake/targets.cmake has the list.
//
// Each wrapper ends in a tail call, because libFuzzer tells comparisons apart by return address.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/observe/comparisons.h"
#include "engine/support/attributes.h"

namespace {

using confute::internal::comparison_log;
using confute::internal::comparison_routing;
using confute::internal::TextComparison;

// A bounded strlen that no sanitizer intercepts.
CONFUTE_UNCHECKED std::string_view AsString(const volatile char* text, size_t limit = SIZE_MAX) {
  size_t size = 0;
  while (size < limit && size < TextComparison::kMaxSize && text[size] != '\0') ++size;
  return {const_cast<const char*>(text), size};
}

CONFUTE_UNCHECKED std::string_view AsBytes(const void* data, size_t size) {
  return {static_cast<const char*>(data), size};
}

// Returns an offset that is the same in every process, so that a seeded run repeats.
CONFUTE_UNCHECKED uintptr_t PlaceOf(const void* address) {
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(&comparison_log);
}

[[gnu::always_inline]] CONFUTE_UNCHECKED inline bool IsWatched(uintptr_t place) {
  return comparison_routing.is_watching && comparison_routing.watched.Has(place);
}

// Addresses say nothing about the input, and differ from process to process.
CONFUTE_UNCHECKED bool AreAddresses(confute::internal::Operands operands) {
  const auto is_address = [](uint64_t value) { return value >> 46 == 1; };
  return is_address(operands.left) && is_address(operands.right);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
#define CONFUTE_CALLER PlaceOf(__builtin_return_address(0))

// The logging half is a function of its own, so that the usual path needs no stack frame.
#define CONFUTE_WRAP_INTEGERS(name, First, Second, operands, width, is_constant, cases)     \
  [[gnu::weak]] void __real___sanitizer_cov_trace_##name(First a, Second b);                \
  [[gnu::noinline]] CONFUTE_UNCHECKED static void Log_##name(First a, Second b) {           \
    if (AreAddresses(operands)) return;                                                     \
    comparison_log.AddIntegers(CONFUTE_CALLER, operands, width, is_constant, cases);        \
    [[clang::musttail]] return __real___sanitizer_cov_trace_##name(a, b);                   \
  }                                                                                         \
  CONFUTE_UNCHECKED void __wrap___sanitizer_cov_trace_##name(First a, Second b) {           \
    if (comparison_routing.is_logging ||                                                    \
        (!is_constant && IsWatched(CONFUTE_CALLER) && (operands).left != (operands).right)) \
        [[clang::musttail]]                                                                 \
      return Log_##name(a, b);                                                              \
    if (comparison_routing.always_forwards) [[clang::musttail]]                             \
      return __real___sanitizer_cov_trace_##name(a, b);                                     \
  }

#define CONFUTE_WRAP_WIDTH(width, Type)                                                            \
  CONFUTE_WRAP_INTEGERS(cmp##width, Type, Type, (confute::internal::Operands{a, b}), width, false, \
                        nullptr)                                                                   \
  CONFUTE_WRAP_INTEGERS(const_cmp##width, Type, Type, (confute::internal::Operands{a, b}), width,  \
                        true, nullptr)

// These hooks are told their caller, so they need no tail call.
#define CONFUTE_WRAP_TEXT(name, parameters, arguments, differs, left, right, is_search) \
  [[gnu::weak]] void __real___sanitizer_weak_hook_##name parameters;                    \
  CONFUTE_UNCHECKED void __wrap___sanitizer_weak_hook_##name parameters {               \
    if ((differs) && (comparison_routing.is_logging || IsWatched(PlaceOf(caller)))) {   \
      comparison_log.AddText(PlaceOf(caller), left, right, is_search);                  \
    }                                                                                   \
    __real___sanitizer_weak_hook_##name arguments;                                      \
  }

#define CONFUTE_WRAP_STRING_FUNCTIONS(compare, compare_prefix, search)                        \
  CONFUTE_WRAP_TEXT(compare, (void* caller, const char* a, const char* b, int result),        \
                    (caller, a, b, result), result != 0, AsString(a), AsString(b), false)     \
  CONFUTE_WRAP_TEXT(                                                                          \
      compare_prefix, (void* caller, const char* a, const char* b, size_t size, int result),  \
      (caller, a, b, size, result), result != 0, AsString(a, size), AsString(b, size), false) \
  CONFUTE_WRAP_TEXT(search, (void* caller, const char* a, const char* b, char* result),       \
                    (caller, a, b, result), result == nullptr, AsString(a), AsString(b), true)

extern "C" {

CONFUTE_WRAP_WIDTH(1, uint8_t)
CONFUTE_WRAP_WIDTH(2, uint16_t)
CONFUTE_WRAP_WIDTH(4, uint32_t)
CONFUTE_WRAP_WIDTH(8, uint64_t)
CONFUTE_WRAP_INTEGERS(switch, uint64_t, uint64_t*, (confute::internal::Operands{0, a}),
                      static_cast<uint8_t>(b[1] <= 8    ? 1
                                           : b[1] <= 16 ? 2
                                           : b[1] <= 32 ? 4
                                                        : 8),
                      true, b)

CONFUTE_WRAP_STRING_FUNCTIONS(strcmp, strncmp, strstr)
CONFUTE_WRAP_STRING_FUNCTIONS(strcasecmp, strncasecmp, strcasestr)
CONFUTE_WRAP_TEXT(memcmp, (void* caller, const void* a, const void* b, size_t size, int result),
                  (caller, a, b, size, result), result != 0, AsBytes(a, size), AsBytes(b, size),
                  false)
CONFUTE_WRAP_TEXT(memmem,
                  (void* caller, const void* a, size_t a_size, const void* b, size_t b_size,
                   void* result),
                  (caller, a, a_size, b, b_size, result), result == nullptr, AsBytes(a, a_size),
                  AsBytes(b, b_size), true)

// std::string::find compares nothing until this has found the first byte, and it has no hook.
[[gnu::weak]] void* __real_memchr(const void* data, int byte, size_t size);
[[gnu::noinline]] CONFUTE_UNCHECKED static void LogSearchForByte(uintptr_t caller, int byte) {
  const auto needle = static_cast<char>(byte);
  comparison_log.AddText(caller, {}, {&needle, 1}, /*is_search=*/true);
}
CONFUTE_UNCHECKED void* __wrap_memchr(const void* data, int byte, size_t size) {
  if (comparison_routing.is_logging) LogSearchForByte(CONFUTE_CALLER, byte);
  [[clang::musttail]] return __real_memchr(data, byte, size);
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
