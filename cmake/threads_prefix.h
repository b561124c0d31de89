/* Every source of a THREADS program starts with this. It adds what the compiler's hooks leave out.
 */
#pragma once
#pragma GCC system_header
#ifndef __ASSEMBLER__

/* The copy of a struct becomes a call of memcpy. The race detector must see these calls, and not
   those that Confute itself makes. */
__asm__(
    ".set memcpy, __confute_memcpy\n"
    ".set memmove, __confute_memmove\n"
    ".set memset, __confute_memset");

/* Clang's hook for a compare-exchange cannot fail spuriously. So a weak one first asks whether to
   do that, and is then only a load. */
#ifdef __clang__
#ifdef __cplusplus
#define CONFUTE_BOOL bool
extern "C" {
#else
#define CONFUTE_BOOL _Bool
#endif
int __confute_fails_spuriously(void) __attribute__((nothrow));
/* The macros begin with a name, since callers may write :: before them. */
extern __inline__ __attribute__((gnu_inline, always_inline)) CONFUTE_BOOL __confute_same(
    CONFUTE_BOOL result) {
  return result;
}
#ifdef __cplusplus
}
#endif

#define CONFUTE_UNLESS_SPURIOUS(is_weak, load, exchange) \
  __confute_same(!((is_weak) && __confute_fails_spuriously() && ((void)(load), 1)) && exchange)
#define CONFUTE_GNU_EXCHANGE(name, atomic, expected, desired, is_weak, order, if_unchanged) \
  CONFUTE_UNLESS_SPURIOUS(is_weak, __atomic_load(atomic, expected, if_unchanged),           \
                          name(atomic, expected, desired, is_weak, order, if_unchanged))
#define CONFUTE_C11_EXCHANGE(name, atomic, expected, desired, order, if_unchanged)  \
  CONFUTE_UNLESS_SPURIOUS(1, *(expected) = __c11_atomic_load(atomic, if_unchanged), \
                          name(atomic, expected, desired, order, if_unchanged))

/* A call with commas between template arguments seems to have more arguments, and stays as it is.
 */
#define CONFUTE_AS_IT_IS(name, ...) name(__VA_ARGS__)
#define CONFUTE_ELEVENTH(a, b, c, d, e, f, g, h, i, j, k, ...) k
#define CONFUTE_IF_SIX(macro, ...)                                                    \
  CONFUTE_ELEVENTH(__VA_ARGS__, CONFUTE_AS_IT_IS, CONFUTE_AS_IT_IS, CONFUTE_AS_IT_IS, \
                   CONFUTE_AS_IT_IS, macro, _)

#define __atomic_compare_exchange(...) \
  CONFUTE_IF_SIX(CONFUTE_GNU_EXCHANGE, __VA_ARGS__)(__atomic_compare_exchange, __VA_ARGS__)
#define __atomic_compare_exchange_n(...) \
  CONFUTE_IF_SIX(CONFUTE_GNU_EXCHANGE, __VA_ARGS__)(__atomic_compare_exchange_n, __VA_ARGS__)
#define __c11_atomic_compare_exchange_weak(...)        \
  CONFUTE_IF_SIX(CONFUTE_C11_EXCHANGE, _, __VA_ARGS__) \
  (__c11_atomic_compare_exchange_weak, __VA_ARGS__)
#endif

#endif
