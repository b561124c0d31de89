cmake_minimum_required(VERSION 3.19)
project(engines CXX)

add_subdirectory("${CONFUTE}" confute)
confute_add_fuzzer(orders SOURCES orders.cc)
confute_add_fuzzer(knock ADOPT SOURCES ../plain/knock.c ../plain/door.c)
target_compile_definitions(knock PRIVATE HARNESS=LLVMFuzzerTestOneInput)
