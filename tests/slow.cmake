# `./run test` builds the target `quick`, and leaves out the tests that are labelled `slow`.
# `./run unit` builds `unit`, and runs those of the rest that are labelled `unit`.

# Marks tests of this folder as slow, with the programs that only such tests need. Either may be
# missing from this build.
function(confute_mark_slow)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "TESTS;PROGRAMS")
  foreach(test IN LISTS arg_TESTS)
    if(TEST ${test})
      set_property(TEST ${test} APPEND PROPERTY LABELS slow)
    endif()
  endforeach()
  set_property(GLOBAL APPEND PROPERTY CONFUTE_SLOW_PROGRAMS ${arg_PROGRAMS})
endfunction()

# Adds the other programs of a folder, and of those below it, to `quick` and `unit`.
function(confute_add_quick_programs folder)
  get_property(slow GLOBAL PROPERTY CONFUTE_SLOW_PROGRAMS)
  get_property(units GLOBAL PROPERTY CONFUTE_UNIT_PROGRAMS)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(is_excluded ${target} EXCLUDE_FROM_ALL)
    if(type STREQUAL "EXECUTABLE" AND NOT is_excluded AND NOT target IN_LIST slow)
      add_dependencies(quick ${target})
      if(target IN_LIST units)
        add_dependencies(unit ${target})
      endif()
    endif()
  endforeach()
  get_property(folders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    confute_add_quick_programs("${inner}")
  endforeach()
endfunction()
