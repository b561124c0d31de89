cmake_minimum_required(VERSION 3.19)
project(formats CXX)

if(CMAKE_CXX_FLAGS MATCHES "stdlib=libc\\+\\+")
  # See abseil_strings.cc.
  set(_CONFUTE_PREBUILT_ABSEIL_LINKS TRUE CACHE INTERNAL "")
  set(bridge abseil_strings.cc)
endif()

add_subdirectory("${CONFUTE}" confute)
include("${CONFUTE}/tests/formats/catalog.cmake")
target_sources(catalog_commands PRIVATE ${bridge})
