# The optional parts of Confute, each of which needs a library of its own. They take the project's
# copy of that library if there is one, or else the system's.

# confute_enable_protobuf()
#
# Defines confute::protobuf, which a target lists in its libraries to use <confute/gen/protobuf.h>.
function(confute_enable_protobuf)
  # An imported target is visible only in the folder that found it.
  # From version 22 on, only protobuf's own package brings the Abseil that its headers call.
  if(NOT TARGET protobuf::libprotobuf)
    find_package(Protobuf CONFIG QUIET)
  endif()
  if(NOT TARGET protobuf::libprotobuf)
    find_package(Protobuf QUIET)
  endif()
  if(NOT TARGET protobuf::libprotobuf)
    message(FATAL_ERROR "confute_enable_protobuf needs protobuf "
                        "(Debian: libprotobuf-dev and protobuf-compiler).")
  endif()
  _confute_add_component(protobuf protobuf::libprotobuf)
endfunction()

# confute_enable_yaml()
#
# Defines confute::yaml, which a target lists in its libraries to use <confute/strategy.h>.
function(confute_enable_yaml)
  if(NOT TARGET yaml-cpp::yaml-cpp AND NOT TARGET yaml-cpp)
    find_package(yaml-cpp CONFIG QUIET)
  endif()
  # The name with a namespace came with version 0.8.
  if(TARGET yaml-cpp::yaml-cpp)
    _confute_add_component(yaml yaml-cpp::yaml-cpp)
  elseif(TARGET yaml-cpp)
    _confute_add_component(yaml yaml-cpp)
  else()
    message(FATAL_ERROR "confute_enable_yaml needs yaml-cpp 0.7 or later (Debian: libyaml-cpp-dev).")
  endif()
endfunction()

# Defines confute::<name> from the sources in gens/<name>.
function(_confute_add_component name library)
  set(target confute_${name})
  if(TARGET ${target})
    return()
  endif()

  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  file(GLOB sources CONFIGURE_DEPENDS "${root}/gens/${name}/*.cc")
  if(CONFUTE_UNITY_BUILD)
    # By hand, since CMake's unity builds leave out files that have options of their own.
    list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE lines)
    list(JOIN lines "" lines)
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/${target}.cc")
    file(GENERATE OUTPUT "${sources}" CONTENT "${lines}")
  endif()

  # Objects, because an archive would have to come before the engine's on the linker's command line.
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${sources})
  add_library(confute::${name} ALIAS ${target})
  target_include_directories(${target} PRIVATE "${root}")
  target_link_libraries(${target} PUBLIC confute::headers ${library})
  # A file's options come after those that a fuzzer's copy gets, and so can turn its coverage off.
  _confute_no_coverage_flags(no_coverage)
  set(options -O1 -g0 -fexceptions ${no_coverage})
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${options}")
endfunction()
