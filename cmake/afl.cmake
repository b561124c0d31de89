# The library through which AFL++ uses our mutator.

# Defines the target confute_afl_mutator, whose file is in the top build folder.
function(_confute_add_afl_mutator)
  if(TARGET confute_afl_mutator)
    return()
  endif()
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  add_library(confute_afl_mutator MODULE EXCLUDE_FROM_ALL "${root}/engine/afl/library_entry.cc")
  target_compile_features(confute_afl_mutator PRIVATE cxx_std_20)
  target_include_directories(confute_afl_mutator PRIVATE "${root}")
  # afl-fuzz loads it, and has no sanitizer's runtime.
  target_compile_options(confute_afl_mutator PRIVATE -O1 -fno-sanitize=all)
  target_link_options(confute_afl_mutator PRIVATE -fno-sanitize=all)
  _confute_keep_coverage_out(confute_afl_mutator)
  set_property(TARGET confute_afl_mutator PROPERTY LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
endfunction()

# Has it built with `fuzzer`, if that is for AFL++.
function(_confute_offer_afl_mutator fuzzer)
  _confute_compiler_is_afl(is_afl)
  if(is_afl AND NOT _CONFUTE_LIB_FUZZING_ENGINE)
    _confute_add_afl_mutator()
    add_dependencies(${fuzzer} confute_afl_mutator)
  endif()
endfunction()
