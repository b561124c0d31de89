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
    set(flags "SHELL:-mllvm -tsan-instrument-read-before-write"
              "-fsanitize-ignorelist=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/threads.ignorelist")
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 21)
      # These take a field of a local variable for private, even if another thread has the variable's
      # address. With no uses to look at, they must take all to be shared.
      list(APPEND flags "SHELL:-mllvm -capture-tracking-max-uses-to-explore=0")
    endif()
  else()
    set(flags -Wno-tsan)
  endif()
  set(${out} -fsanitize=thread ${flags} "SHELL:-include \"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/threads_prefix.h\""
             PARENT_SCOPE)
endfunction()

# A prebuilt Abseil synchronizes where the hooks cannot see it, so its functions are wrapped. Their
# names differ from release to release, and are read from the libraries themselves. One that is built
# with the project needs none of this.
function(_confute_wrap_abseil hooks)
  set(operation "[0-9]+(Lock|Unlock|TryLock|Reader|Writer|Await|lock|unlock|try_lock)")
  set(wanted "(5Mutex${operation}|7CondVar[0-9]+(Wait|Signal)|12Notification[0-9]+(Notify|Wait)")
  string(APPEND wanted "|15BlockingCounter[0-9]+(Wait|Decrement)|7Barrier5Block|12SpinLockWait|8SpinLock8SlowLock)")
  set(text "#include \"engine/threads/opaque_call.h\"\n")
  foreach(name IN ITEMS synchronization base spinlock_wait)
    set(library absl::${name})
    if(TARGET ${library})
      get_target_property(is_imported ${library} IMPORTED)
      if(NOT is_imported)
        return()
      endif()
      get_target_property(file ${library} LOCATION)
    else()
      find_library(_CONFUTE_ABSEIL_${name} libabsl_${name}.so)
      mark_as_advanced(_CONFUTE_ABSEIL_${name})
      set(library "${_CONFUTE_ABSEIL_${name}}")
      set(file "${library}")
    endif()
    if(NOT file)
      continue()
    endif()
    execute_process(COMMAND "${CMAKE_NM}" --defined-only --extern-only --dynamic "${file}"
                    OUTPUT_VARIABLE shared ERROR_QUIET)
    execute_process(COMMAND "${CMAKE_NM}" --defined-only --extern-only "${file}" OUTPUT_VARIABLE static ERROR_QUIET)
    string(REGEX MATCHALL "T _ZNK?4absl[A-Za-z0-9_]*${wanted}[A-Za-z0-9_]*" symbols "${shared}${static}")
    list(TRANSFORM symbols REPLACE "^T " "")
    list(REMOVE_DUPLICATES symbols)
    list(FILTER symbols EXCLUDE REGEX "5Mutex[0-9]+[A-Za-z]*Slow")
    foreach(symbol IN LISTS symbols)
      set(object a)
      set(is_shared false)
      if(symbol MATCHES "7CondVar[0-9]+Wait")
        set(object b)
      elseif(symbol MATCHES "Reader|_shared")
        set(is_shared true)
      endif()
      string(APPEND text "CONFUTE_WRAP_OPAQUE(${symbol}, ${object}, ${is_shared})\n")
      set_property(TARGET ${hooks} APPEND PROPERTY _confute_link_options -Wl,--wrap=${symbol})
    endforeach()
    set_property(TARGET ${hooks} APPEND PROPERTY _confute_libraries "${library}")
  endforeach()
  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${hooks}_abseil.cc" CONTENT "${text}")
  target_sources(${hooks} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${hooks}_abseil.cc")
endfunction()

function(_confute_link_thread_hooks target sanitizers)
  _confute_engine(engine "${sanitizers}")
  set(hooks ${engine}_thread_hooks)
  if(NOT TARGET ${hooks})
    get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
    file(GLOB sources CONFIGURE_DEPENDS "${root}/engine/threads/*_entry.cc")
    add_library(${hooks} OBJECT EXCLUDE_FROM_ALL ${sources})
    _confute_engine_sanitizers(sanitizers "${sanitizers}")
    _confute_configure_engine_part(${hooks} "${sanitizers}")
    # A sanitizer's runtime calls some of them before it is ready to check anything.
    target_compile_options(${hooks} PRIVATE -O2 -fno-sanitize=all)
    set_target_properties(${hooks} PROPERTIES UNITY_BUILD ${CONFUTE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
    foreach(symbol IN ITEMS __cxa_guard_acquire __cxa_guard_release __cxa_guard_abort __cxa_end_catch
                            _ZNSt15__exception_ptr13exception_ptr10_M_releaseEv _ZNSt13exception_ptrD1Ev
                            _ZNSt3__119__shared_weak_count14__release_weakEv
                            _ZNSt13__future_base13_State_baseV211_Make_ready6_M_setEv)
      set_property(TARGET ${hooks} APPEND PROPERTY _confute_link_options -Wl,--wrap=${symbol})
    endforeach()
    _confute_wrap_abseil(${hooks})
  endif()
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${hooks}>)
  get_property(options TARGET ${hooks} PROPERTY _confute_link_options)
  get_property(libraries TARGET ${hooks} PROPERTY _confute_libraries)
  target_link_options(${target} PRIVATE ${options})
  foreach(library IN LISTS libraries)
    # An imported target is known only in the folder that found it.
    if(NOT TARGET ${library} AND library MATCHES "^absl::")
      find_package(absl REQUIRED)
    endif()
    target_link_libraries(${target} PRIVATE ${library})
  endforeach()
endfunction()
