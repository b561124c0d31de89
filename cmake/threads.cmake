# The THREADS option. Code is compiled as for ThreadSanitizer, and linked with the hooks in
# engine/threads in place of its runtime.

# Turns the variable `is_wanted` off if the environment rules THREADS out.
function(_confute_check_threads is_wanted name sanitizers)
  _confute_sanitizers_to_add(added "${sanitizers}")
  set(rivals "address|thread|memory|leak")
  if(NOT ${is_wanted})
    return()
  elseif(sanitizers MATCHES "${rivals}")
    message(FATAL_ERROR "${name}: THREADS cannot go with SANITIZERS ${CMAKE_MATCH_0}, only with undefined. "
                        "Under another sanitizer, leave THREADS out and use <confute/threads.h>.")
  elseif("${CMAKE_CXX_FLAGS} -fsanitize=${added}" MATCHES "-fsanitize=[a-z,-]*(${rivals})")
    message(WARNING "${name} is built without THREADS, since this build has the ${CMAKE_MATCH_1} sanitizer. "
                    "Its threads switch only between calls, and in the types of <confute/threads.h>.")
    set(${is_wanted} OFF PARENT_SCOPE)
  endif()
endfunction()

function(_confute_threads_flags out)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # Clang would leave out the read in `++count`, and with it the place for a switch.
    set(flags -fno-sanitize-thread-func-entry-exit "SHELL:-mllvm -tsan-instrument-read-before-write"
              "-fsanitize-ignorelist=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/threads.ignorelist")
  else()
    set(flags --param=tsan-instrument-func-entry-exit=0 -Wno-tsan)
  endif()
  set(${out} -fsanitize=thread ${flags} PARENT_SCOPE)
endfunction()

function(_confute_link_thread_hooks target sanitizers)
  _confute_engine(engine "${sanitizers}")
  set(hooks ${engine}_thread_hooks)
  if(NOT TARGET ${hooks})
    get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
    file(GLOB sources "${root}/engine/threads/*_entry.cc")
    add_library(${hooks} OBJECT EXCLUDE_FROM_ALL ${sources})
    _confute_engine_sanitizers(sanitizers "${sanitizers}")
    _confute_configure_engine_part(${hooks} "${sanitizers}")
    # A sanitizer's runtime calls some of them before it is ready to check anything.
    target_compile_options(${hooks} PRIVATE -O2 -fno-sanitize=all)
  endif()
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${hooks}>)
  target_link_options(${target} PRIVATE
                      -Wl,--wrap=__cxa_guard_acquire,--wrap=__cxa_guard_release,--wrap=__cxa_guard_abort)
endfunction()
