# confute_add_stress_test(<name> SOURCES <file>... [LIBRARIES <library>...])
#
# Adds a stress tester for the CONFUTE_INPUT in SOURCES. It needs neither clang nor libFuzzer.
function(confute_add_stress_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: confute_add_stress_test(<name> SOURCES <file>... [LIBRARIES <library>...])")
  endif()
  _confute_stress_library(tester)
  add_executable(${name} ${arg_SOURCES})
  # Inputs may be huge, and the generators are templates.
  target_compile_options(${name} PRIVATE -O2 -g)
  target_link_libraries(${name} PRIVATE ${tester} ${arg_LIBRARIES})
endfunction()

# Sets `out` to the library with the tester and its main function. It is apart from the engine, so
# that no other program compiles it.
function(_confute_stress_library out)
  set(${out} confute_stress PARENT_SCOPE)
  if(TARGET confute_stress)
    return()
  endif()
  _confute_engine(engine "")
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  file(GLOB sources CONFIGURE_DEPENDS "${root}/engine/stress/*.cc")
  add_library(confute_stress STATIC EXCLUDE_FROM_ALL ${sources})
  _confute_configure_engine_part(confute_stress "")
  target_compile_options(confute_stress PRIVATE -O1)
  target_link_libraries(confute_stress PUBLIC ${engine} -pthread)
  set_target_properties(confute_stress PROPERTIES UNITY_BUILD ${CONFUTE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
  set_source_files_properties("${root}/engine/stress/stress_entry.cc" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
