// Logs the program's comparisons. The linker sends the compiler's hooks and the C library's string
// functions here when given --wrap for each name; cmake/targets.cmake has the list.
//
// Each wrapper ends in a tail call, because libFuzzer tells comparisons apart by return address.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "engine/observe/comparisons.h"
#include "engine/process/imports.h"
#include "engine/support/attributes.h"

namespace {

using confute::internal::comparison_log;
using confute::internal::comparison_routing;
using confute::internal::MatchRule;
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

#define CONFUTE_WRAP_TEXT(Result, name, parameters, arguments, left, right, match)      \
  [[gnu::weak]] Result __real_##name parameters;                                        \
  [[gnu::noinline]] CONFUTE_UNCHECKED static Result Log_##name parameters {             \
    comparison_log.AddMismatch(CONFUTE_CALLER, left, right, match);                     \
    [[clang::musttail]] return __real_##name arguments;                                 \
  }                                                                                     \
  CONFUTE_UNCHECKED Result __wrap_##name parameters {                                   \
    if (comparison_routing.is_logging || IsWatched(CONFUTE_CALLER)) [[clang::musttail]] \
      return Log_##name arguments;                                                      \
    [[clang::musttail]] return __real_##name arguments;                                 \
  }

#define CONFUTE_WRAP_STRINGS(compare, compare_prefix, search, folds)                    \
  CONFUTE_WRAP_TEXT(int, compare, (const char* a, const char* b), (a, b), AsString(a),  \
                    AsString(b), (MatchRule{.ignores_case = folds}))                    \
  CONFUTE_WRAP_TEXT(int, compare_prefix, (const char* a, const char* b, size_t size),   \
                    (a, b, size), AsString(a, size), AsString(b, size),                 \
                    (MatchRule{.ignores_case = folds}))                                 \
  CONFUTE_WRAP_TEXT(char*, search, (const char* a, const char* b), (a, b), AsString(a), \
                    AsString(b), (MatchRule{.is_search = true, .ignores_case = folds}))

#define CONFUTE_WRAP_BYTES(compare)                                                          \
  CONFUTE_WRAP_TEXT(int, compare, (const void* a, const void* b, size_t size), (a, b, size), \
                    AsBytes(a, size), AsBytes(b, size), MatchRule{})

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

CONFUTE_WRAP_STRINGS(strcmp, strncmp, strstr, false)
CONFUTE_WRAP_STRINGS(strcasecmp, strncasecmp, strcasestr, true)
CONFUTE_WRAP_BYTES(memcmp)
CONFUTE_WRAP_BYTES(bcmp)
CONFUTE_WRAP_TEXT(void*, memmem, (const void* a, size_t a_size, const void* b, size_t b_size),
                  (a, a_size, b, b_size), AsBytes(a, a_size), AsBytes(b, b_size),
                  MatchRule{.is_search = true})

// std::string::find compares nothing until this has found the first byte.
[[gnu::weak]] void* __real_memchr(const void* data, int byte, size_t size);
[[gnu::noinline]] CONFUTE_UNCHECKED static void LogSearchForByte(uintptr_t caller, int byte) {
  const auto needle = static_cast<char>(byte);
  comparison_log.AddMismatch(caller, {}, {&needle, 1}, {.is_search = true});
}
CONFUTE_UNCHECKED void* __wrap_memchr(const void* data, int byte, size_t size) {
  if (comparison_routing.is_logging) LogSearchForByte(CONFUTE_CALLER, byte);
  [[clang::musttail]] return __real_memchr(data, byte, size);
}

// Under AFL++, nothing else defines these. The engine finds the counters by itself.
[[gnu::weak]] void __sanitizer_cov_8bit_counters_init(char* /*begin*/, char* /*end*/) {}
[[gnu::weak]] void __sanitizer_cov_pcs_init(const uintptr_t* /*begin*/, const uintptr_t* /*end*/) {}

}  // extern "C"

namespace {

// --wrap affects only the objects of one link.
void WrapInSharedLibraries() {
#define CONFUTE_WRAPPED(name) \
  { #name, reinterpret_cast < void*>(__wrap_##name) }
#define CONFUTE_WRAPPED_HOOKS(width)                 \
  CONFUTE_WRAPPED(__sanitizer_cov_trace_cmp##width), \
      CONFUTE_WRAPPED(__sanitizer_cov_trace_const_cmp##width)
  const confute::internal::ImportRedirection wrapped[] = {
      CONFUTE_WRAPPED_HOOKS(1),
      CONFUTE_WRAPPED_HOOKS(2),
      CONFUTE_WRAPPED_HOOKS(4),
      CONFUTE_WRAPPED_HOOKS(8),
      CONFUTE_WRAPPED(__sanitizer_cov_trace_switch),
      CONFUTE_WRAPPED(strcmp),
      CONFUTE_WRAPPED(strncmp),
      CONFUTE_WRAPPED(strstr),
      CONFUTE_WRAPPED(strcasecmp),
      CONFUTE_WRAPPED(strncasecmp),
      CONFUTE_WRAPPED(strcasestr),
      CONFUTE_WRAPPED(memcmp),
      CONFUTE_WRAPPED(bcmp),
      CONFUTE_WRAPPED(memmem),
      CONFUTE_WRAPPED(memchr)};
  confute::internal::RedirectImports(wrapped);
}

// An engine other than libFuzzer may be linked with no --wrap, and then has no __real_ functions.
[[gnu::constructor]] void OfferWrapping() {
  if (__real_memchr != nullptr) comparison_routing.wrap_in_libraries = WrapInSharedLibraries;
}

}  // namespace
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
