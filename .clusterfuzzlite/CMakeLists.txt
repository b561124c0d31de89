# Confute's own parsers and codecs, fuzzed with Confute.
cmake_minimum_required(VERSION 3.19)
project(confute_self_fuzzing CXX)

get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
add_subdirectory("${root}" confute)

# The code under test is a second copy, in another namespace. The engine that drives it then stays
# free of coverage, and shares no state with it.
file(GLOB drawing CONFIGURE_DEPENDS "${root}/engine/choice/*.cc" "${root}/engine/codec/*.cc"
     "${root}/engine/features/adopted/provider_*.cc")
set(regexes character_set pattern_generator pattern_matcher regex)
list(TRANSFORM regexes REPLACE ".+" "${root}/gens/text/\\0.cc")
file(GLOB grammars CONFIGURE_DEPENDS "${root}/engine/grammar/*.cc")
list(FILTER grammars EXCLUDE REGEX "/sentences\\.cc$")
set(parsers flags/flags invert/choice_list support/escape support/files support/flag_parser support/format
            support/literals support/spelling support/utf8 corpus/text_numbers corpus/text_parser
            corpus/text_writer campaign/failure_record campaign/totals failure/failure threads/suppressions)
list(TRANSFORM parsers REPLACE ".+" "${root}/engine/\\0.cc")
list(APPEND parsers "${root}/gens/core/case_state.cc" "${root}/gens/core/print.cc" "${root}/gens/core/inversion.cc")

add_library(subjects STATIC)
foreach(group IN ITEMS drawing regexes grammars parsers)
  target_sources(subjects PRIVATE ${${group}})
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_sources(subjects PRIVATE subjects.cc)
set_target_properties(subjects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP CONFUTE_LINK_AS_IS ON)
target_compile_features(subjects PRIVATE cxx_std_20)
target_compile_definitions(subjects PRIVATE confute=confute_under_test)
target_include_directories(subjects PRIVATE "${root}" "${root}/engine/include" "${root}/gens/include")
# Parts of these files that no subject reaches call into the rest of the engine.
target_compile_options(subjects PRIVATE -ffunction-sections -fdata-sections)
target_link_options(subjects INTERFACE -Wl,--gc-sections)

confute_add_fuzzer(self SOURCES properties.cc SANITIZERS address undefined LIBRARIES subjects)

_confute_sanitizers_to_add(sanitizers "address;undefined")
_confute_fuzzing_flags(flags "${sanitizers}")
target_compile_options(subjects PRIVATE ${flags})
_confute_use_dependencies(subjects "${sanitizers}")
