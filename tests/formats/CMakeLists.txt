include(catalog.cmake)

confute_internal_test(self_test SOURCES self_test.cc ../quality/laboratory.cc)
target_link_libraries(self_test PRIVATE catalog)

# To be fuzzed by hand, with --property=EveryGenerator.
confute_add_fuzzer(catalog_fuzzer SOURCES catalog.cc composite_entries.cc scalar_entries.cc system_entries.cc
                   SANITIZERS address undefined)
target_include_directories(catalog_fuzzer PRIVATE "${PROJECT_SOURCE_DIR}")
set_target_properties(catalog_fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)

add_test(NAME goldens COMMAND ${Python3_EXECUTABLE} "${CMAKE_CURRENT_SOURCE_DIR}/goldens.py"
                              $<TARGET_FILE:catalog_commands>)
