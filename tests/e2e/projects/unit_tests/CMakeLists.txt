# A user's project with no fuzzer, for a compiler that has none.
cmake_minimum_required(VERSION 3.19)
project(unit_tests CXX)
enable_testing()

add_subdirectory("${CONFUTE}" confute)

confute_add_test(trials_test SOURCES ../../targets/trials.cc own_main.cc)

add_executable(no_framework no_framework.cc)
confute_link(no_framework)

include("${CONFUTE}/tests/formats/catalog.cmake")
confute_add_test(waits_test THREADS SOURCES "${CONFUTE}/tests/platforms/projects/threads/library_waits.cc")
