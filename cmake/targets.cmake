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
  _confute_check_msan(${name} "${arg_SANITIZERS}" ${arg_ADOPT})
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
  _confute_offer_afl_mutator(${name})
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

# MSan must see every write that a property's C++ code reads.
function(_confute_check_msan name sanitizers is_adopted)
  if(("memory" IN_LIST sanitizers OR CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,-]*memory") AND NOT is_adopted)
    _confute_uses_libcxx(has_libcxx)
    if(NOT has_libcxx)
      message(FATAL_ERROR "${name}: under MSan, a typed property needs a libc++ that is built with MSan. "
                          "Name one in CMAKE_CXX_FLAGS. A harness with ADOPT needs none.")
    endif()
  endif()
endfunction()

# Sends the program's comparisons through engine/entry/comparison_hooks_entry.cc.
function(_confute_comparison_hook_flags out)
  # Other engines define only some of the hooks, and need to see every comparison themselves.
  _confute_has_our_mutator(has_our_mutator)
  if(NOT has_our_mutator)
    set(${out} "" PARENT_SCOPE)
    return()
  endif()

  set(hooks cmp1 cmp2 cmp4 cmp8 const_cmp1 const_cmp2 const_cmp4 const_cmp8 switch)
  list(TRANSFORM hooks PREPEND __sanitizer_cov_trace_)
  _confute_string_functions(functions)
  list(APPEND hooks ${functions})
  list(TRANSFORM hooks PREPEND --wrap=)
  list(JOIN hooks "," flags)
  set(flags "-Wl,${flags}")

  # Only lld also wraps a call within the object that defines the function, and it is quicker.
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
