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

  add_executable(${name} ${arg_SOURCES} $<TARGET_OBJECTS:${engine}_entry>)
  target_compile_options(${name} PRIVATE ${compile_flags})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer ${sanitizer_flags})
  _confute_instrumented_libraries(libraries "${arg_SANITIZERS}" ${arg_LIBRARIES})
  target_link_libraries(${name} PRIVATE ${engine} ${libraries})
endfunction()
