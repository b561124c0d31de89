cmake_minimum_required(VERSION 3.19)

# CMake would take g++, which can build no fuzzer.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT CMAKE_CXX_COMPILER AND "$ENV{CXX}" STREQUAL ""
   AND NOT CMAKE_TOOLCHAIN_FILE AND NOT DEFINED ENV{CMAKE_TOOLCHAIN_FILE})
  find_program(CONFUTE_CLANG clang++)
  mark_as_advanced(CONFUTE_CLANG)
  if(CONFUTE_CLANG)
    set(CMAKE_CXX_COMPILER "${CONFUTE_CLANG}" CACHE FILEPATH "CXX compiler")
  endif()
endif()

project(confute VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Typed properties for libFuzzer, with failures shrunk and explained")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" confute_is_top_level)

set(confute_wants_tests ${confute_is_top_level})
if(DEFINED BUILD_TESTING AND NOT BUILD_TESTING)
  set(confute_wants_tests OFF)
endif()

option(CONFUTE_TESTS "Build Confute's own examples and tests" ${confute_wants_tests})
option(CONFUTE_INSTALL "Have cmake --install install Confute" ${confute_is_top_level})
option(CONFUTE_BENCHMARKS "Build Confute's benchmarks" OFF)
option(CONFUTE_WERROR "Treat warnings in Confute's own code as errors" OFF)
option(CONFUTE_CHECK_ENGINE "Have each program's sanitizers check the engine too" OFF)

include(cmake/functions.cmake)

if(CONFUTE_TESTS)
  set(CMAKE_CXX_STANDARD 20)
  add_compile_options(-Wall -Wextra $<$<BOOL:${CONFUTE_WERROR}>:-Werror>)
  enable_testing()
  add_subdirectory(fuzz_targets)
  add_subdirectory(tests)

  # For `./run stress`, which writes the source.
  set_source_files_properties("${PROJECT_BINARY_DIR}/stress/generator.cc" PROPERTIES GENERATED ON)
  confute_add_stress_test(run_stress SOURCES "${PROJECT_BINARY_DIR}/stress/generator.cc")
  set_target_properties(run_stress PROPERTIES EXCLUDE_FROM_ALL ON RUNTIME_OUTPUT_DIRECTORY stress)
endif()

if(CONFUTE_INSTALL)
  include(cmake/install.cmake)
  if(confute_is_top_level)
    include(cmake/install_packages.cmake)
  endif()
endif()
