# What a program needs so that its properties and GoogleTest work together.

# Sets `out` to the library that holds GoogleTest's main: the host project's, or else the system's.
function(_confute_find_gtest_main out)
  if(NOT TARGET GTest::gtest_main AND NOT TARGET gtest_main)
    find_package(GTest CONFIG QUIET)
  endif()
  if(TARGET GTest::gtest_main)
    set(${out} GTest::gtest_main PARENT_SCOPE)
  elseif(TARGET gtest_main)
    set(${out} gtest_main PARENT_SCOPE)
  else()
    message(FATAL_ERROR "confute_add_test needs GoogleTest (Debian: libgtest-dev).")
  endif()
endfunction()

# Writes the source file that tells a test program where its inputs are, and sets `out` to its path.
function(_confute_write_test_program out name corpus)
  if(NOT corpus)
    set(corpus "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}" "${PROJECT_SOURCE_DIR}/corpus/${name}")
    list(REMOVE_DUPLICATES corpus)
  endif()
  set(folders "")
  foreach(folder IN LISTS corpus)
    get_filename_component(folder "${folder}" ABSOLUTE)
    string(APPEND folders "R\"path(${folder})path\", ")
  endforeach()
  set(file "${CMAKE_CURRENT_BINARY_DIR}/${name}_confute.cc")
  string(CONFIGURE [[
#include <confute/internal/unit_test.h>

namespace confute::internal {
TestProgram ThisTestProgram();
TestProgram ThisTestProgram() {
  return {{@folders@}, R"path(@CMAKE_CURRENT_BINARY_DIR@/failures/@name@)path"};
}
}  // namespace confute::internal
]] text @ONLY)
  file(GENERATE OUTPUT "${file}" CONTENT "${text}")
  set(${out} "${file}" PARENT_SCOPE)
endfunction()

# Has a failed EXPECT_* count, if `target` links GoogleTest.
function(_confute_hear_googletest target)
  get_target_property(hears ${target} CONFUTE_HEARS_GOOGLETEST)
  get_property(pending TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(seen "")
  while(NOT hears AND NOT "${pending}" STREQUAL "")
    list(POP_FRONT pending library)
    string(TOLOWER "${library}" name)
    if(name MATCHES "^(gtest::|-l|.*/lib)?(gtest|gmock)(_main)?(\\.a|\\.so.*)?$")
      get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
      target_sources(${target} PRIVATE "${root}/engine/entry/expectations_entry.cc")
      set(hears ON)
    elseif(TARGET "${library}" AND NOT library IN_LIST seen)
      list(APPEND seen "${library}")
      get_property(links TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND pending ${links})
    endif()
  endwhile()
endfunction()
