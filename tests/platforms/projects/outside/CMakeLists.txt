# A user's project, whose bug is in a library that another library uses privately.
# Its policies are older than Confute's, which must not depend on them.
cmake_minimum_required(VERSION 3.10)
project(outside CXX)
enable_testing()

if(CONFUTE_FOLDER)
  add_subdirectory("${CONFUTE_FOLDER}" confute)
elseif(CONFUTE_URL)
  include(FetchContent)
  FetchContent_Declare(confute GIT_REPOSITORY "${CONFUTE_URL}" GIT_TAG release
                       SOURCE_DIR "${CLONE_FOLDER}")
  FetchContent_MakeAvailable(confute)
else()
  find_package(confute ${WANTED} REQUIRED)
endif()
add_subdirectory(checksum)
add_subdirectory(codec)

confute_add_fuzzer(codec_fuzzer SOURCES codec_fuzzer.cc LIBRARIES outside::codec)
if(WITH_EVERY_KIND)
  confute_add_fuzzer(old_fuzzer ADOPT SOURCES ../plain/old_fuzzer.cc)
  confute_add_test(codec_test SOURCES codec_fuzzer.cc LIBRARIES outside::codec)
endif()

add_executable(tool tool.cc)
target_link_libraries(tool PRIVATE outside::codec)
install(TARGETS tool DESTINATION bin)
