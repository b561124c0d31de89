# A user's project on OSS-Fuzz. It takes Confute through Confute's own fuzzers, so that one engine
# serves both.
cmake_minimum_required(VERSION 3.19)
project(shop CXX)

set(CONFUTE_CHECK_ENGINE ON CACHE BOOL "")
add_subdirectory("${CONFUTE}/.clusterfuzzlite" self)

add_library(orders SHARED orders.cc)
confute_add_fuzzer(shop SOURCES shop.cc SANITIZERS address LIBRARIES orders)
confute_add_fuzzer(old ADOPT SOURCES old.c SANITIZERS address)
