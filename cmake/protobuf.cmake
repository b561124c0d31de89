# confute_enable_protobuf()
#
# Defines confute::protobuf, which a fuzzer or test lists in its LIBRARIES to use
# <confute/gen/protobuf.h>. It takes the project's protobuf if there is one, or else the system's.
function(confute_enable_protobuf)
  # An imported target is visible only in the folder that found it.
  if(NOT TARGET protobuf::libprotobuf)
    find_package(Protobuf QUIET)
  endif()
  if(NOT TARGET protobuf::libprotobuf)
    message(FATAL_ERROR "confute_enable_protobuf needs protobuf "
                        "(Debian: libprotobuf-dev and protobuf-compiler).")
  endif()
  if(TARGET confute_protobuf)
    return()
  endif()

  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  file(GLOB sources CONFIGURE_DEPENDS "${root}/gens/protobuf/*.cc")
  if(CONFUTE_UNITY_BUILD)
    # By hand, so that the copy of this library for each set of sanitizers is one file too.
    list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE lines)
    list(JOIN lines "" lines)
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/confute_protobuf.cc")
    file(CONFIGURE OUTPUT "${sources}" CONTENT "${lines}" @ONLY)
  endif()

  # Objects, because an archive would have to come before the engine's on the linker's command line.
  add_library(confute_protobuf OBJECT EXCLUDE_FROM_ALL ${sources})
  add_library(confute::protobuf ALIAS confute_protobuf)
  target_compile_features(confute_protobuf PUBLIC cxx_std_20)
  target_include_directories(confute_protobuf PRIVATE "${root}" "${root}/engine/include"
                                                      "${root}/gens/include")
  target_link_libraries(confute_protobuf PUBLIC protobuf::libprotobuf)
  # A file's options come after those that a fuzzer's copy gets, and so can turn its coverage off.
  set(options -O1 -g0 -fexceptions)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    list(APPEND options -fno-sanitize=fuzzer,fuzzer-no-link)
  endif()
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${options}")
endfunction()
