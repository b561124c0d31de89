cmake_minimum_required(VERSION 3.19)
project(threads CXX)

add_subdirectory("${CONFUTE}" confute)
confute_add_fuzzer(accounts SOURCES accounts.cc SANITIZERS thread)
