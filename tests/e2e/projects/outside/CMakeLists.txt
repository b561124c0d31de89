# A user's project, whose bug is in a library that another library uses privately.
cmake_minimum_required(VERSION 3.19)
project(outside CXX)
enable_testing()

add_subdirectory("${CONFUTE}" confute)
add_subdirectory(checksum)
add_subdirectory(codec)

confute_add_fuzzer(codec_fuzzer SOURCES codec_fuzzer.cc LIBRARIES outside::codec)

add_executable(tool tool.cc)
target_link_libraries(tool PRIVATE outside::codec)
