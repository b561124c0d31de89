// The parts of the sanitizers' interface that we call. Each is null in a build that lacks it.
#pragma once

#include <cstddef>

#include "engine/support/attributes.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::weak]] void AnnotateBenignRaceSized(const char* file, int line, const volatile void* memory,
                                           size_t size, const char* description);
[[gnu::weak]] void* __asan_addr_is_in_fake_stack(void* fake_stack, void* address, void** begin,
                                                 void** end);
[[gnu::weak]] void* __asan_get_current_fake_stack();
[[gnu::weak]] int __asan_address_is_poisoned(const volatile void* address);
[[gnu::weak]] size_t __asan_get_alloc_stack(void* address, void** trace, size_t size, int* thread);
[[gnu::weak]] size_t __asan_get_free_stack(void* address, void** trace, size_t size, int* thread);
[[gnu::weak]] size_t __asan_get_report_access_size();
[[gnu::weak]] int __asan_get_report_access_type();
[[gnu::weak]] void* __asan_get_report_address();
[[gnu::weak]] const char* __asan_get_report_description();
[[gnu::weak]] void __asan_get_shadow_mapping(size_t* scale, size_t* offset);
[[gnu::weak]] const char* __asan_locate_address(void* address, char* name, size_t name_size,
                                                void** block, size_t* block_size);
[[gnu::weak]] int __lsan_do_recoverable_leak_check();
[[gnu::weak]] void __lsan_ignore_object(const void* pointer);
[[gnu::weak]] int __sanitizer_acquire_crash_state();
[[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*,
                                                                              size_t),
                                                            void (*on_free)(const volatile void*));
[[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)());
[[gnu::weak]] void __sanitizer_set_report_fd(void* fd);
[[gnu::weak]] void __sanitizer_symbolize_pc(void* pc, const char* fmt, char* out_buf,
                                            size_t out_buf_size);
[[gnu::weak]] const char* __ubsan_default_options();
[[gnu::weak]] void __ubsan_get_current_report_data(const char** kind, const char** message,
                                                   const char** file, unsigned* line,
                                                   unsigned* column, char** address);
}
// Writes to wherever the sanitizers' reports go, such as the file of `log_path`.
namespace __sanitizer {
[[gnu::weak]] void Printf(const char* format, ...);
}  // namespace __sanitizer
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
