cmake_minimum_required(VERSION 3.19)
project(confute VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Typed properties for libFuzzer, with failures shrunk and explained")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" confute_is_top_level)

option(CONFUTE_TESTS "Build Confute's own examples and tests" ${confute_is_top_level})
option(CONFUTE_BENCHMARKS "Build Confute's benchmarks" OFF)
option(CONFUTE_WERROR "Treat warnings in Confute's own code as errors" OFF)
option(CONFUTE_UNITY_BUILD "Compile the engine as a few large files, which is several times quicker" ON)
include(CMakeDependentOption)
cmake_dependent_option(CONFUTE_CHECK_HOT_PATHS "Have ASan and UBSan check the engine's per-input code too"
                       ON "CONFUTE_TESTS;NOT CONFUTE_BENCHMARKS" OFF)

include(cmake/adopt.cmake)
include(cmake/dependencies.cmake)
include(cmake/engine.cmake)
include(cmake/googletest.cmake)
include(cmake/instrument.cmake)
include(cmake/protobuf.cmake)
include(cmake/targets.cmake)

if(CONFUTE_TESTS)
  set(CMAKE_CXX_STANDARD 20)
  add_compile_options(-Wall -Wextra $<$<BOOL:${CONFUTE_WERROR}>:-Werror>)
  enable_testing()
  add_subdirectory(fuzz_targets)
  add_subdirectory(tests)
endif()
