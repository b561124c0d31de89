cmake_minimum_required(VERSION 3.19)
project(engines CXX)

add_subdirectory("${CONFUTE}" confute)
confute_add_fuzzer(orders SOURCES orders.cc)
