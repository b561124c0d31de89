# Builds a harness and its library for each fuzzer, and adds the libraries that two benchmarks share.

set(SOURCES "" CACHE PATH "The folder with a subfolder for each library")
set(SANITIZER "" CACHE STRING "The sanitizer of the libFuzzer and Confute programs, if any")
option(AFL "The compiler is AFL++'s, which adds its own coverage and driver" OFF)

if(SANITIZER)
  set(sanitize -fsanitize=${SANITIZER} -fno-omit-frame-pointer)
endif()
if(NOT AFL)
  set(coverage -fsanitize=fuzzer-no-link)
  add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/../../.." confute)
  add_library(edge_counter OBJECT "${CMAKE_CURRENT_LIST_DIR}/../fuzzing/libraries/edge_counter.cc")
  target_compile_features(edge_counter PRIVATE cxx_std_20)
  target_compile_options(edge_counter PRIVATE -O2)
endif()
set(generated "${PROJECT_BINARY_DIR}/generated")

# Adds `name`_libfuzzer and `name`_confute, or else `name`_afl. The first two link the same objects,
# so they have the same edges. Paths are relative to SOURCES.
function(add_subject name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;EXCLUDE;INCLUDE;DEFINE")
  list(TRANSFORM arg_FILES PREPEND "${SOURCES}/")
  list(TRANSFORM arg_INCLUDE PREPEND "${SOURCES}/")
  file(GLOB files ${arg_FILES})
  if(arg_EXCLUDE)
    list(FILTER files EXCLUDE REGEX "/(${arg_EXCLUDE})\\.c$")
  endif()
  find_file(${name}_harness ${name}.c PATHS "${PROJECT_SOURCE_DIR}/harnesses"
            "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/harnesses" NO_DEFAULT_PATH REQUIRED)
  add_library(${name} OBJECT "${${name}_harness}" ${files})
  target_include_directories(${name} PRIVATE ${arg_INCLUDE} "${generated}")
  target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
  target_compile_options(${name} PRIVATE -O2 -gline-tables-only -w ${coverage} ${sanitize})
  set_property(TARGET ${name} PROPERTY CONFUTE_LINK_AS_IS ON)

  if(AFL)
    add_executable(${name}_afl $<TARGET_OBJECTS:${name}>)
    target_link_libraries(${name}_afl PRIVATE -fsanitize=fuzzer m)
    return()
  endif()
  add_executable(${name}_libfuzzer $<TARGET_OBJECTS:${name}> $<TARGET_OBJECTS:edge_counter>)
  target_link_options(${name}_libfuzzer PRIVATE -fsanitize=fuzzer ${sanitize}
                                                LINKER:--wrap=main,--wrap=unlink)
  confute_add_fuzzer(${name}_confute ADOPT SOURCES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/keep_inputs.c" SANITIZERS ${SANITIZER})
  target_sources(${name}_confute PRIVATE $<TARGET_OBJECTS:${name}>)
  target_link_options(${name}_confute PRIVATE LINKER:--wrap=unlink)
endfunction()

file(CONFIGURE OUTPUT "${generated}/expat_config.h" CONTENT "")
add_subject(expat FILES expat/expat/lib/xmlparse.c expat/expat/lib/xmlrole.c expat/expat/lib/xmltok.c
            INCLUDE expat/expat/lib
            DEFINE BYTEORDER=1234 XML_DTD XML_NS XML_CONTEXT_BYTES=1024 XML_DEV_URANDOM)
add_subject(lua FILES lua/src/*.c EXCLUDE "luac?|linit|l(base|coro|db|io|math|oad|os|str|tab|utf8)l?ib"
            INCLUDE lua/src)
