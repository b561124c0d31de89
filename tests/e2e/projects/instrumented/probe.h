// Defines the function NAME, which says whether it has assertions and ASan.

#ifdef NDEBUG
#define ASSERTIONS "no-assert"
#else
#define ASSERTIONS "assert"
#endif

#if defined(__SANITIZE_ADDRESS__)
#define SANITIZER " asan"
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZER " asan"
#endif
#endif
#ifndef SANITIZER
#define SANITIZER ""
#endif

#ifdef __cplusplus
extern "C" const char* NAME();
#endif
__attribute__((visibility("default"))) const char* NAME(void) { return ASSERTIONS SANITIZER; }
