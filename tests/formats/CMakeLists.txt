include(catalog.cmake)

confute_internal_test(self_test SOURCES self_test.cc ../quality/laboratory.cc)
target_link_libraries(self_test PRIVATE catalog)

add_test(NAME goldens COMMAND ${Python3_EXECUTABLE} "${CMAKE_CURRENT_SOURCE_DIR}/goldens.py"
                              $<TARGET_FILE:catalog_commands>)
