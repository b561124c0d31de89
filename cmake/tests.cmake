# Programs in which properties run as unit tests.

# confute_add_test(<name> [THREADS] SOURCES <file>... [FRAMEWORK GoogleTest|Catch2|doctest]
#                  [SANITIZERS <name>...] [LIBRARIES <library>...] [CORPUS <folder>...])
#
# Adds a program in which each property in SOURCES is a test, and lists its tests for CTest.
function(confute_add_test name)
  _confute_add_test_program(${name} ${ARGN})
  if(framework STREQUAL "gtest")
    include(GoogleTest)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  elseif(framework STREQUAL "catch2")
    _confute_include_script(Catch.cmake "${Catch2_DIR}" "${Catch2_SOURCE_DIR}/extras" "${Catch2_SOURCE_DIR}/contrib")
    catch_discover_tests(${name})
  else()
    _confute_include_script(doctest.cmake "${doctest_DIR}" "${doctest_SOURCE_DIR}/scripts/cmake")
    doctest_discover_tests(${name})
  endif()
endfunction()

# A macro, since such a script sets variables for its functions.
macro(_confute_include_script script)
  find_file(_CONFUTE_${script} ${script} PATHS ${ARGN} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  mark_as_advanced(_CONFUTE_${script})
  include("${_CONFUTE_${script}}")
endmacro()

# Also sets `framework` to the name of its header in <confute/tests/>.
function(_confute_add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "THREADS" "FRAMEWORK" "SOURCES;SANITIZERS;LIBRARIES;CORPUS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: confute_add_test(<name> [THREADS] SOURCES <file>... [FRAMEWORK <name>] "
                        "[SANITIZERS <name>...] [LIBRARIES <library>...] [CORPUS <folder>...])")
  endif()
  _confute_check_sources(${name} "${arg_SOURCES}" TRUE)
  _confute_choose_framework(framework "${arg_FRAMEWORK}" "${arg_LIBRARIES}")
  set(framework ${framework} PARENT_SCOPE)
  cmake_language(CALL _confute_find_${framework}_main main)
  _confute_write_test_program(description ${name} ${framework} "${arg_CORPUS}")
  add_executable(${name} ${arg_SOURCES} "${description}")
  if(framework STREQUAL "gtest")
    set_property(TARGET ${name} PROPERTY CONFUTE_HEARS_GOOGLETEST ON)
  endif()

  _confute_check_threads(arg_THREADS ${name} "${arg_SANITIZERS}")
  _confute_sanitizers_to_add(arg_SANITIZERS "${arg_SANITIZERS}")
  set(variant ${arg_SANITIZERS} uncovered)
  if(arg_THREADS)
    list(APPEND variant scheduled)
    _confute_fuzzing_flags(flags "${variant}")
    target_compile_options(${name} PRIVATE ${flags})
    _confute_link_thread_hooks(${name} "${arg_SANITIZERS}")
  endif()
  # The framework's main comes last, so it is taken only if there is no other.
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} ${main})
  _confute_link_engine(${name} "${arg_SANITIZERS}")
  _confute_instrument(${name} "${variant}")
endfunction()

# confute_link(<target> [SANITIZERS <name>...])
#
# Lets a program of yours call confute::ForAll, under any test framework or none. Its libraries are
# built again for it, as for a test.
function(confute_link target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SANITIZERS")
  if(arg_UNPARSED_ARGUMENTS OR NOT TARGET ${target})
    message(FATAL_ERROR "Usage: confute_link(<target> [SANITIZERS <name>...]), after add_executable")
  endif()
  _confute_sanitizers_to_add(arg_SANITIZERS "${arg_SANITIZERS}")
  _confute_link_engine(${target} "${arg_SANITIZERS}")
  set(variant ${arg_SANITIZERS} uncovered)
  _confute_instrument(${target} "${variant}")
endfunction()

function(_confute_link_engine target sanitizers)
  _confute_check_msan(${target} "${sanitizers}" OFF)
  _confute_engine(engine "${sanitizers}")
  _confute_sanitizer_flags(flags "${sanitizers}")
  # Reports need lines and whole stacks.
  target_compile_options(${target} PRIVATE ${flags} -g -fno-optimize-sibling-calls)
  target_link_options(${target} PRIVATE ${flags})
  if(sanitizers)
    _confute_abseil_layout_flag(layout)
    target_compile_options(${target} PRIVATE ${layout})
  endif()
  # Unlike target_link_libraries, this goes with either of its signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${engine})
endfunction()

function(_confute_choose_framework out wanted libraries)
  string(TOLOWER "${wanted}" name)
  if(name MATCHES "^(catch2|doctest|gtest)$")
    set(${out} ${name} PARENT_SCOPE)
  elseif(wanted AND NOT name STREQUAL "googletest")
    message(FATAL_ERROR "FRAMEWORK takes GoogleTest, Catch2 or doctest, and not `${wanted}`.")
  elseif(NOT wanted AND libraries MATCHES "Catch2WithMain")
    set(${out} catch2 PARENT_SCOPE)
  elseif(NOT wanted AND libraries MATCHES "doctest_with_main")
    set(${out} doctest PARENT_SCOPE)
  else()
    set(${out} gtest PARENT_SCOPE)
  endif()
endfunction()

# Each of these sets `out` to the library that holds a framework's main: the host project's, or else
# the system's.

function(_confute_find_catch2_main out)
  if(NOT TARGET Catch2::Catch2)
    find_package(Catch2 CONFIG QUIET)
  endif()
  if(TARGET Catch2::Catch2WithMain)
    set(${out} Catch2::Catch2WithMain PARENT_SCOPE)
  elseif(TARGET Catch2::Catch2)
    _confute_add_main(confute_catch2_main Catch2::Catch2 CATCH_CONFIG_MAIN catch2/catch.hpp)
    set(${out} confute_catch2_main Catch2::Catch2 PARENT_SCOPE)
  else()
    message(FATAL_ERROR "FRAMEWORK Catch2 needs Catch2 2.13 or later (Debian: catch2).")
  endif()
endfunction()

function(_confute_find_doctest_main out)
  if(NOT TARGET doctest::doctest)
    find_package(doctest CONFIG QUIET)
  endif()
  if(NOT TARGET doctest::doctest)
    message(FATAL_ERROR "FRAMEWORK doctest needs doctest 2.4.9 or later (Debian: doctest-dev).")
  endif()
  _confute_add_main(confute_doctest_main doctest::doctest DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN doctest/doctest.h)
  set(${out} confute_doctest_main doctest::doctest PARENT_SCOPE)
endfunction()

function(_confute_add_main target headers macro header)
  if(NOT TARGET ${target})
    file(CONFIGURE OUTPUT ${target}.cc CONTENT "#define ${macro}\n#include <${header}>\n")
    add_library(${target} STATIC EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${target}.cc")
    target_link_libraries(${target} PRIVATE ${headers})
    set_property(TARGET ${target} PROPERTY CONFUTE_LINK_AS_IS ON)
  endif()
endfunction()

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

# Writes the source file that adds the tests and says where their inputs are. Sets `out` to its path.
function(_confute_write_test_program out name framework corpus)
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
#include <confute/tests/@framework@.h>

namespace confute::internal {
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
