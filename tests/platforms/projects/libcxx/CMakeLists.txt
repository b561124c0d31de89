cmake_minimum_required(VERSION 3.19)
project(libcxx CXX)

# See abseil_strings.cc.
set(_CONFUTE_PREBUILT_ABSEIL_LINKS TRUE CACHE INTERNAL "")

add_subdirectory("${CONFUTE}" confute)
include("${CONFUTE}/tests/formats/catalog.cmake")
target_sources(catalog_commands PRIVATE abseil_strings.cc)
confute_add_fuzzer(waits THREADS SOURCES ../threads/library_waits.cc abseil_strings.cc)
# Debian's libFuzzer is built for libstdc++, whose exceptions must not replace those of libc++.
target_link_libraries(waits PRIVATE -l:libc++abi.so.1 -l:libc++.so.1 -l:libstdc++.so.6)
