cmake_minimum_required(VERSION 3.19)
project(libcxx CXX)

# See abseil_strings.cc.
set(_CONFUTE_PREBUILT_ABSEIL_LINKS TRUE CACHE INTERNAL "")

add_subdirectory("${CONFUTE}" confute)
include("${CONFUTE}/tests/formats/catalog.cmake")
target_sources(catalog_commands PRIVATE abseil_strings.cc)
confute_add_fuzzer(waits THREADS SOURCES ../threads/library_waits.cc abseil_strings.cc)
