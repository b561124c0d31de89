include("${CMAKE_CURRENT_LIST_DIR}/oss_fuzz.cmake")

# confute_add_fuzzer(<name> [ADOPT] [THREADS] SOURCES <file>... [SANITIZERS <name>...]
#                    [LIBRARIES <library>...])
#
# Adds a libFuzzer program that holds the properties in SOURCES. Those of its LIBRARIES that this
# project builds are built again for it, with coverage and the same sanitizers. With ADOPT,
# SOURCES are an existing harness with its own LLVMFuzzerTestOneInput. With THREADS, a schedule
# can switch threads at any access to memory, atomic operation or lock.
#
# If $LIB_FUZZING_ENGINE is set, the environment chooses the engine and the sanitizers instead.
function(confute_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ADOPT;THREADS" "" "SOURCES;SANITIZERS;LIBRARIES")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: confute_add_fuzzer(<name> [ADOPT] [THREADS] SOURCES <file>... "
                        "[SANITIZERS <name>...] [LIBRARIES <library>...])")
  endif()
  _confute_check_sources(${name} "${arg_SOURCES}" ${arg_ADOPT})
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "confute_add_fuzzer(${name}) needs C++. Call enable_language(CXX) first.")
  elseif(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "confute_add_fuzzer(${name}) needs clang, for libFuzzer. "
                        "Configure a new build folder with -DCMAKE_CXX_COMPILER=clang++.")
  endif()
  _confute_check_threads(arg_THREADS ${name} "${arg_SANITIZERS}")
  _confute_sanitizers_to_add(arg_SANITIZERS "${arg_SANITIZERS}")
  _confute_engine(engine "${arg_SANITIZERS}")
  _confute_sanitizer_flags(sanitizer_flags "${arg_SANITIZERS}")
  set(variant ${arg_SANITIZERS})
  if(arg_THREADS)
    list(APPEND variant scheduled)
  endif()
  if(arg_ADOPT)
    list(APPEND variant adopted)
    _confute_compile_c_with_clang(${name} arg_SOURCES)
  endif()
  _confute_fuzzing_flags(compile_flags "${variant}")
  _confute_comparison_hook_flags(hook_flags)
  _confute_fuzzing_engine(fuzzing_engine)

  add_executable(${name} ${arg_SOURCES})
  _confute_add_to_oss_fuzz(${name} ${arg_ADOPT})
  target_compile_options(${name} PRIVATE ${compile_flags})
  target_link_options(${name} PRIVATE ${sanitizer_flags} ${hook_flags})
  _confute_instrument(${name} "${variant}")
  if(arg_THREADS)
    _confute_link_thread_hooks(${name} "${arg_SANITIZERS}")
  endif()
  if(arg_ADOPT)
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} ${fuzzing_engine})
    _confute_link_adopted(${name} ${engine})
    return()
  endif()
  target_sources(${name} PRIVATE $<TARGET_OBJECTS:${engine}_entry>)
  target_link_libraries(${name} PRIVATE ${engine} ${arg_LIBRARIES} ${fuzzing_engine})
endfunction()

# Catches two slips that would otherwise show only as a missing file, or once the engine is built.
function(_confute_check_sources name sources may_hold_harness)
  foreach(source IN LISTS sources)
    get_filename_component(path "${source}" ABSOLUTE)
    if(source MATCHES "^[A-Z_]+$" AND NOT EXISTS "${path}")
      message(FATAL_ERROR "${name}: ${source} is no keyword here. Did you mean SANITIZERS or LIBRARIES?")
    elseif(NOT may_hold_harness AND EXISTS "${path}" AND NOT IS_DIRECTORY "${path}")
      file(STRINGS "${path}" harness REGEX "^[^/]*int LLVMFuzzerTestOneInput *\\([^;]*$")
      if(harness)
        message(WARNING "${name}: ${source} seems to define LLVMFuzzerTestOneInput. Such a harness "
                        "needs confute_add_fuzzer(${name} ADOPT SOURCES ...).")
      endif()
    endif()
  endforeach()
endfunction()

# Sends the program's comparisons through engine/entry/comparison_hooks_entry.cc.
function(_confute_comparison_hook_flags out)
  # Other engines define only some of the hooks, and need to see every comparison themselves.
  _confute_links_libfuzzer(is_libfuzzer)
  if(NOT is_libfuzzer)
    set(${out} "" PARENT_SCOPE)
    return()
  endif()

  set(hooks cmp1 cmp2 cmp4 cmp8 const_cmp1 const_cmp2 const_cmp4 const_cmp8 switch)
  list(TRANSFORM hooks PREPEND __sanitizer_cov_trace_)
  set(text_hooks memcmp memmem strcmp strncmp strstr strcasecmp strncasecmp strcasestr)
  list(TRANSFORM text_hooks PREPEND __sanitizer_weak_hook_)
  list(APPEND hooks ${text_hooks} memchr)
  list(TRANSFORM hooks PREPEND --wrap=)
  list(JOIN hooks "," flags)
  set(flags "-Wl,${flags}")

  # A sanitizer calls the string hooks from the object that defines them, which only lld rewires.
  # Without it, strings get libFuzzer's own, slower comparison hints.
  if(NOT "${CMAKE_CXX_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}" MATCHES "-fuse-ld=|--ld-path"
     AND NOT CMAKE_LINKER_TYPE)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=lld CONFUTE_HAS_LLD)
    if(CONFUTE_HAS_LLD)
      list(APPEND flags -fuse-ld=lld)
    endif()
  endif()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# confute_add_test(<name> [THREADS] SOURCES <file>... [SANITIZERS <name>...]
#                  [LIBRARIES <library>...] [CORPUS <folder>...])
#
# Adds a GoogleTest program in which each property in SOURCES is a test, and lists them for CTest.
function(confute_add_test name)
  _confute_add_test_program(${name} ${ARGN})
  include(GoogleTest)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

function(_confute_add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "THREADS" "" "SOURCES;SANITIZERS;LIBRARIES;CORPUS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: confute_add_test(<name> [THREADS] SOURCES <file>... [SANITIZERS <name>...] "
                        "[LIBRARIES <library>...] [CORPUS <folder>...])")
  endif()
  _confute_check_sources(${name} "${arg_SOURCES}" TRUE)
  _confute_find_gtest_main(gtest_main)
  _confute_write_test_program(description ${name} "${arg_CORPUS}")
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  add_executable(${name} ${arg_SOURCES} "${root}/engine/entry/gtest_entry.cc" "${description}")
  set_property(TARGET ${name} PROPERTY CONFUTE_HEARS_GOOGLETEST ON)

  _confute_check_threads(arg_THREADS ${name} "${arg_SANITIZERS}")
  _confute_sanitizers_to_add(arg_SANITIZERS "${arg_SANITIZERS}")
  set(variant ${arg_SANITIZERS} uncovered)
  if(arg_THREADS)
    list(APPEND variant scheduled)
    _confute_fuzzing_flags(flags "${variant}")
    target_compile_options(${name} PRIVATE ${flags})
    _confute_link_thread_hooks(${name} "${arg_SANITIZERS}")
  endif()
  # GoogleTest's main comes last, so it is taken only if there is no other.
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} ${gtest_main})
  _confute_link_engine(${name} "${arg_SANITIZERS}")
  _confute_instrument(${name} "${variant}")
endfunction()

# confute_link(<target> [SANITIZERS <name>...])
#
# Lets a program of yours call confute::ForAll, under any test framework or none. Its libraries are
# built again for it, as for a test.
function(confute_link target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SANITIZERS")
  if(arg_UNPARSED_ARGUMENTS OR NOT TARGET ${target})
    message(FATAL_ERROR "Usage: confute_link(<target> [SANITIZERS <name>...]), after add_executable")
  endif()
  _confute_sanitizers_to_add(arg_SANITIZERS "${arg_SANITIZERS}")
  _confute_link_engine(${target} "${arg_SANITIZERS}")
  set(variant ${arg_SANITIZERS} uncovered)
  _confute_instrument(${target} "${variant}")
endfunction()

function(_confute_link_engine target sanitizers)
  _confute_engine(engine "${sanitizers}")
  _confute_sanitizer_flags(flags "${sanitizers}")
  # Reports need lines and whole stacks.
  target_compile_options(${target} PRIVATE ${flags} -g -fno-optimize-sibling-calls)
  target_link_options(${target} PRIVATE ${flags})
  if(sanitizers)
    _confute_abseil_layout_flag(layout)
    target_compile_options(${target} PRIVATE ${layout})
  endif()
  # Unlike target_link_libraries, this goes with either of its signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${engine})
endfunction()
