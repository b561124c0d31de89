# Builds SOURCE, against the engine that the tests' own build has made and exported to ENGINE.
cmake_minimum_required(VERSION 3.19)
project(pasted CXX)

add_subdirectory("${CONFUTE}" confute)
_confute_find_dependencies()
include("${ENGINE}")
confute_add_fuzzer(pasted SOURCES "${SOURCE}")
target_compile_options(pasted PRIVATE -O0 -Wall -Wextra -Werror)
