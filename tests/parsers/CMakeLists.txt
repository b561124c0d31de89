# The parsers that a fuzzer's own engine does not use, and so can be fuzzed as they are. The others
# are in .clusterfuzzlite.
find_package(yaml-cpp CONFIG QUIET)
if(NOT yaml-cpp_FOUND)
  return()
endif()

set(subjects engine/stress/compare/difference.cc engine/stress/compare/excerpt.cc engine/stress/launch.cc
             engine/stress/words.cc engine/stress/options.cc gens/yaml/document.cc
             gens/yaml/field_values.cc gens/yaml/strategy.cc gens/yaml/script_reader.cc)
list(TRANSFORM subjects PREPEND "${PROJECT_SOURCE_DIR}/")
# By either of its names.
set(yaml $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
confute_add_fuzzer(parsers SOURCES properties.cc ${subjects} SANITIZERS address undefined LIBRARIES ${yaml})
target_include_directories(parsers PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(parsers PRIVATE -O0)
_confute_use_dependencies(parsers "address;undefined")
set_target_properties(parsers PROPERTIES UNITY_BUILD ${CONFUTE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)

foreach(property IN ITEMS Strategies StressFlags Outputs)
  add_test(NAME parsers_${property} COMMAND parsers --property=${property} -seed=1 -runs=2000)
  confute_mark_slow(TESTS parsers_${property})
endforeach()
confute_mark_slow(PROGRAMS parsers)
