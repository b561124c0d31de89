# confute_add_fuzzer(<name> SOURCES <file>... [SANITIZERS <name>...] [LIBRARIES <library>...])
#
# Adds a libFuzzer program that holds the properties in SOURCES. Those of its LIBRARIES that this
# project builds are built again for it, with coverage and the same sanitizers.
function(confute_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;SANITIZERS;LIBRARIES")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: confute_add_fuzzer(<name> SOURCES <file>... "
                        "[SANITIZERS <name>...] [LIBRARIES <library>...])")
  endif()
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "confute_add_fuzzer(${name}) needs clang, for libFuzzer. "
                        "Configure a new build folder with -DCMAKE_CXX_COMPILER=clang++.")
  endif()
  _confute_engine(engine "${arg_SANITIZERS}")
  _confute_sanitizer_flags(sanitizer_flags "${arg_SANITIZERS}")
  _confute_fuzzing_flags(compile_flags "${arg_SANITIZERS}")
  _confute_comparison_hook_flags(hook_flags)

  add_executable(${name} ${arg_SOURCES} $<TARGET_OBJECTS:${engine}_entry>)
  target_compile_options(${name} PRIVATE ${compile_flags})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer ${sanitizer_flags} ${hook_flags})
  _confute_instrumented_libraries(libraries "${arg_SANITIZERS}" ${arg_LIBRARIES})
  target_link_libraries(${name} PRIVATE ${engine} ${libraries})
endfunction()

# Sends the program's comparisons through engine/driver/comparison_hooks_entry.cc.
function(_confute_comparison_hook_flags out)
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
  if(NOT CMAKE_EXE_LINKER_FLAGS MATCHES "-fuse-ld=|--ld-path" AND NOT CMAKE_LINKER_TYPE)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=lld CONFUTE_HAS_LLD)
    if(CONFUTE_HAS_LLD)
      list(APPEND flags -fuse-ld=lld)
    endif()
  endif()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()
