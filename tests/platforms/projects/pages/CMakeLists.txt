cmake_minimum_required(VERSION 3.19)
project(pages CXX)
add_subdirectory("${CONFUTE}" confute)

# Each value of n fails at a line of its own.
set(checks "")
foreach(n RANGE 1 500)
  string(APPEND checks "  CONFUTE_CHECK(n != ${n} || ${n} > bugs) << markup;\n")
endforeach()
configure_file(many.cc.in many.cc @ONLY)
confute_add_fuzzer(many SOURCES "${CMAKE_CURRENT_BINARY_DIR}/many.cc" SANITIZERS)
