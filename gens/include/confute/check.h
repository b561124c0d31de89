// The macros that check a property's claims and skip the cases that it does not cover.
//
//   CONFUTE_ASSUME(!text.empty());
//   CONFUTE_CHECK_EQ(Inflate(Deflate(text, level)), text) << "at level " << level;
//
// Both work in any function that the property calls. A failed check is recorded before anything is
// thrown, so `catch (...)` cannot hide it.
#pragma once

#include <confute/internal/attributes.h>
#include <confute/internal/property.h>
#include <confute/print.h>

#include <ostream>
#include <utility>

#define CONFUTE_CHECK(...) CONFUTE_INTERNAL_CHECK(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

// These take two operands, evaluate each once, and print both. Integers compare by value, whatever
// their signs.
#define CONFUTE_CHECK_EQ(...) CONFUTE_INTERNAL_COMPARE(Equal, "==", #__VA_ARGS__, __VA_ARGS__)
#define CONFUTE_CHECK_NE(...) CONFUTE_INTERNAL_COMPARE(NotEqual, "!=", #__VA_ARGS__, __VA_ARGS__)
#define CONFUTE_CHECK_LT(...) CONFUTE_INTERNAL_COMPARE(Less, "<", #__VA_ARGS__, __VA_ARGS__)
#define CONFUTE_CHECK_LE(...) CONFUTE_INTERNAL_COMPARE(LessEqual, "<=", #__VA_ARGS__, __VA_ARGS__)
#define CONFUTE_CHECK_GT(...) CONFUTE_INTERNAL_COMPARE(Greater, ">", #__VA_ARGS__, __VA_ARGS__)
#define CONFUTE_CHECK_GE(...) \
  CONFUTE_INTERNAL_COMPARE(GreaterEqual, ">=", #__VA_ARGS__, __VA_ARGS__)

// Drops the case unless the condition holds. Without exceptions it needs a void function.
#define CONFUTE_ASSUME(...)                                                \
  do {                                                                     \
    if (!(__VA_ARGS__)) [[unlikely]] {                                     \
      CONFUTE_INTERNAL_DROP("CONFUTE_ASSUME(" #__VA_ARGS__ ") was false"); \
    }                                                                      \
  } while (false)

#if defined(__cpp_exceptions)
#define CONFUTE_INTERNAL_DROP(reason) \
  ::confute::internal::AbandonCase(reason, CONFUTE_INTERNAL_UNWINDING)
#else
#define CONFUTE_INTERNAL_DROP(reason) return ::confute::internal::DropCase(reason, __func__)
#endif

// A loop rather than an `if`, so that it cannot take a caller's `else`. It never repeats.
#define CONFUTE_INTERNAL_CHECK(holds, text)                                                \
  while (!(holds))                                                                         \
  ::confute::internal::FailedCheck{text, __FILE__, __LINE__, CONFUTE_INTERNAL_UNWINDING} & \
      ::confute::internal::CheckMessage().stream()

#define CONFUTE_INTERNAL_COMPARE(relation, symbol, operands, ...)                                \
  CONFUTE_INTERNAL_CHECK(::confute::internal::Holds<::confute::internal::relation>(__VA_ARGS__), \
                         ::confute::internal::Comparison(operands, symbol))

namespace confute::internal {

// Turns "a, b" into "a == b". The preprocessor cannot, as it also splits at the commas in braces
// and template arguments. The result lives until this thread's next call.
[[gnu::cold]] const char* Comparison(const char* operands, const char* symbol) noexcept;

// Unary plus promotes a character or bool to a type that std::cmp_less and the like accept.
template <class T>
concept PromotesToInteger = PlainInteger<T> || Character<T> || std::is_same_v<T, bool>;

#define CONFUTE_INTERNAL_RELATION(name, symbol, for_integers)         \
  struct name {                                                       \
    template <class A, class B>                                       \
    [[gnu::always_inline]] static bool Test(const A& a, const B& b) { \
      if constexpr (PromotesToInteger<A> && PromotesToInteger<B>) {   \
        return for_integers(+a, +b);                                  \
      } else {                                                        \
        return static_cast<bool>(a symbol b);                         \
      }                                                               \
    }                                                                 \
  }
CONFUTE_INTERNAL_RELATION(Equal, ==, std::cmp_equal);
CONFUTE_INTERNAL_RELATION(NotEqual, !=, std::cmp_not_equal);
CONFUTE_INTERNAL_RELATION(Less, <, std::cmp_less);
CONFUTE_INTERNAL_RELATION(LessEqual, <=, std::cmp_less_equal);
CONFUTE_INTERNAL_RELATION(Greater, >, std::cmp_greater);
CONFUTE_INTERNAL_RELATION(GreaterEqual, >=, std::cmp_greater_equal);
#undef CONFUTE_INTERNAL_RELATION

template <class A, class B>
[[gnu::cold]] CONFUTE_INTERNAL_UNCOVERED void PrintOperands(const A& a, const B& b) {
  const CoveragePause pause;
  Printer left;
  Printer right;
  Print(a, left);
  Print(b, right);
  NoteOperands(left.text(), right.text());
}

// Always inlined, so that the fuzzer sees each check as a separate comparison. The default for B
// allows a bare braced list on the right.
template <class Relation, class A, class B = A>
[[gnu::always_inline]] inline bool Holds(const A& a, const B& b) {
  if (Relation::Test(a, b)) [[likely]]
    return true;
  PrintOperands(a, b);
  return false;
}

}  // namespace confute::internal
