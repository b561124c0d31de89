# Libraries that are defined and linked in many ways. Each holds probes, which are functions that say
# how they were compiled. Only subfolders enable languages, and the programs come first.
cmake_minimum_required(VERSION 3.19)
project(instrumented NONE)

# Writes <name>.<extension> in the current build folder, and sets `name` to its path.
function(probe name extension)
  set(file "${CMAKE_CURRENT_BINARY_DIR}/${name}.${extension}")
  file(WRITE "${file}" "#define NAME ${name}\n#include \"${PROJECT_SOURCE_DIR}/probe.h\"\n")
  set(${name} "${file}" PARENT_SCOPE)
  set_property(GLOBAL APPEND_STRING PROPERTY probes "PROBE(${name})\n")
endfunction()

function(probe_library name type)
  probe(${name} c)
  add_library(${name} ${type} "${${name}}")
endfunction()

add_subdirectory(programs)
add_subdirectory(flags)
add_subdirectory(links)
add_subdirectory(last)

get_property(probes GLOBAL PROPERTY probes)
file(WRITE "${PROJECT_BINARY_DIR}/probes.inc" "${probes}")
