# Builds the engine for build_fuzzer, and writes down its compiler's arguments, one to a line.
cmake_minimum_required(VERSION 3.19)
project(confute_for_oss_fuzz CXX)

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  message(FATAL_ERROR "build_fuzzer needs clang, and $CXX is ${CMAKE_CXX_COMPILER}.")
endif()
set(CONFUTE_UNITY_BUILD ON)
foreach(part IN ITEMS adopt dependencies engine instrument targets)
  include(../${part}.cmake)
endforeach()
get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}/../.." ABSOLUTE)

_confute_sanitizers_to_add(sanitizers "")
_confute_engine(engine "${sanitizers}")
_confute_engine_sanitizers(own_sanitizers "${sanitizers}")
_confute_choose_abseil("${own_sanitizers}")
if(TARGET "${links}")
  set(links "$<TARGET_FILE:${links}>")
endif()
_confute_comparison_hook_flags(hooks)
_confute_fuzzing_engine(fuzzing_engine)

function(describe flavour is_adopted entry compile link)
  add_custom_target(${flavour} DEPENDS "$<TARGET_FILE:${engine}>")
  add_dependencies(${flavour} ${engine} ${entry})
  list(APPEND link "$<JOIN:$<TARGET_OBJECTS:${entry}>,\n>" "$<TARGET_FILE:${engine}>" ${links}
                   ${hooks} ${fuzzing_engine} -ldl)
  _confute_fuzzer_kind(kind ${is_adopted})
  foreach(file IN ITEMS compile link kind)
    list(JOIN ${file} "\n" lines)
    file(GENERATE OUTPUT ${flavour}.${file} CONTENT "${lines}\n")
  endforeach()
endfunction()

_confute_fuzzing_flags(flags "${sanitizers}")
describe(properties OFF ${engine}_entry
         "-std=c++20;${flags};-I${root}/engine/include;-I${root}/gens/include" "")

list(APPEND sanitizers adopted)
_confute_fuzzing_flags(flags "${sanitizers}")
_confute_adopted_link_flags(wraps)
describe(adopted ON ${engine}_adopted_entry "${flags}" "${wraps}")
