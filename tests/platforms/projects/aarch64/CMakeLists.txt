# Confute's own tests, with an Abseil that is built from ABSEIL for the same processor.
cmake_minimum_required(VERSION 3.19)
project(aarch64 CXX)

set(CMAKE_CXX_STANDARD 20)
set(ABSL_PROPAGATE_CXX_STD ON CACHE BOOL "")
set(CONFUTE_TESTS ON CACHE BOOL "")
add_subdirectory("${ABSEIL}" abseil EXCLUDE_FROM_ALL)
add_subdirectory("${CONFUTE}" confute EXCLUDE_FROM_ALL)
add_custom_target(tests ALL DEPENDS ${PROGRAMS})
