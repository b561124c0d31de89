add_library(edge_counter OBJECT edge_counter.cc)
target_compile_options(edge_counter PRIVATE -O2)
set_property(TARGET edge_counter PROPERTY CONFUTE_LINK_AS_IS ON)

# Adds the fuzzers typed_`name` and provider_`name`. The library is compiled once, into a driver
# that both link, so that they have the same edges.
function(add_library_fuzzers name)
  _confute_fuzzing_flags(flags "")
  add_library(${name}_driver OBJECT ${name}_driver.cc)
  set_property(TARGET ${name}_driver PROPERTY CONFUTE_LINK_AS_IS ON)
  target_include_directories(${name}_driver PRIVATE "${PROJECT_SOURCE_DIR}")
  # Without asserts, because the libraries' known defects must not end a run. Lines are all that
  # counting edges needs, and they compile faster.
  target_compile_options(${name}_driver PRIVATE ${flags} -O2 -DNDEBUG -gline-tables-only)

  add_typed_fuzzer(typed_${name} "" ${name}.cc)
  add_plain_fuzzer(provider_${name} "" provider_${name}.cc)
  foreach(fuzzer typed_${name} provider_${name})
    target_sources(${fuzzer} PRIVATE $<TARGET_OBJECTS:${name}_driver>
                                     $<TARGET_OBJECTS:edge_counter>)
    target_link_options(${fuzzer} PRIVATE LINKER:--wrap=main,--wrap=unlink)
  endforeach()
endfunction()

find_package(tomlplusplus CONFIG QUIET)
if(tomlplusplus_FOUND)
  add_library_fuzzers(toml)
  # The package's own target may link a prebuilt library.
  get_target_property(toml_headers tomlplusplus::tomlplusplus INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(toml_driver SYSTEM PRIVATE ${toml_headers})
else()
  message(STATUS "Leaving out the benchmark of toml++, which was not found")
endif()

find_package(nlohmann_json CONFIG QUIET)
if(TARGET nlohmann_json::nlohmann_json)
  add_library_fuzzers(json_patch)
  target_link_libraries(json_patch_driver PRIVATE nlohmann_json::nlohmann_json)
else()
  message(STATUS "Leaving out the benchmark of JSON Patch: nlohmann's JSON was not found")
endif()

find_package(Boost CONFIG QUIET)
if(Boost_FOUND)
  add_library_fuzzers(icl)
  target_link_libraries(icl_driver PRIVATE Boost::headers)
else()
  message(STATUS "Leaving out the benchmark of Boost ICL, which was not found")
endif()
