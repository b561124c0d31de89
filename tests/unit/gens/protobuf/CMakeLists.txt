find_package(Protobuf QUIET)
if(NOT Protobuf_FOUND OR NOT TARGET protobuf::protoc)
  message(STATUS "Leaving out the protobuf tests: they need libprotobuf and protoc")
  return()
endif()
confute_enable_protobuf()

# As a user's project would have them.
foreach(name IN ITEMS shop legacy)
  add_library(${name}_messages STATIC ${name}.proto)
  protobuf_generate(TARGET ${name}_messages)
  target_include_directories(${name}_messages SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(${name}_messages PUBLIC protobuf::libprotobuf)
endforeach()

confute_internal_test(protobuf_test SOURCES protobuf_test.cc ../../../quality/laboratory.cc)
target_link_libraries(protobuf_test PRIVATE confute::protobuf shop_messages legacy_messages)

# For tests/e2e/test_protobuf.py.
confute_add_fuzzer(protobuf_orders SOURCES orders.cc SANITIZERS address undefined
                   LIBRARIES confute::protobuf shop_messages)

add_test(NAME misuse_protobuf
         COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only -w "-I${PROJECT_SOURCE_DIR}/gens/include"
                 "-I${PROJECT_SOURCE_DIR}/engine/include" "-I${CMAKE_CURRENT_BINARY_DIR}"
                 "-I${Protobuf_INCLUDE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/misuse.cc")
set_tests_properties(misuse_protobuf PROPERTIES
  PASS_REGULAR_EXPRESSION "protoc generated.*for a constant use gen::Just.*must make numbers"
  FAIL_REGULAR_EXPRESSION "error: .*error: .*error: .*error: ")
confute_mark_slow(TESTS protobuf_test misuse_protobuf PROGRAMS protobuf_test protobuf_orders)
