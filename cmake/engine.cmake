# Builds the engine, or takes the one that was installed.
#
# One engine serves all programs, unless a sanitizer raises false alarms in mixed code. It never
# takes coverage, which would count its branches as the target's.

include("${CMAKE_CURRENT_LIST_DIR}/environment.cmake")

# For a library of generators or models. The program that links it brings the engine.
if(NOT TARGET confute::headers)
  get_filename_component(_confute_root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
  add_library(confute_headers INTERFACE)
  add_library(confute::headers ALIAS confute_headers)
  target_compile_features(confute_headers INTERFACE cxx_std_20)
  target_include_directories(confute_headers INTERFACE "${_confute_root}/engine/include"
                                                       "${_confute_root}/gens/include")
  set_target_properties(confute_headers PROPERTIES CONFUTE_LINK_AS_IS ON)
endif()

function(_confute_sanitizer_flags out sanitizers)
  set(flags "")
  if(sanitizers)
    list(JOIN sanitizers "," joined)
    set(flags -fsanitize=${joined} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  endif()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

function(_confute_configure_engine_part target sanitizers)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  _confute_sanitizer_flags(flags "${sanitizers}")
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC "${root}/engine/include" "${root}/gens/include"
                                       PRIVATE "${root}")
  # The engine throws, whatever its host does.
  target_compile_options(${target} PRIVATE ${flags} -fexceptions -frtti -g0
                                           -Wno-deprecated-declarations  # Set off inside libstdc++ 12.
                                           $<$<BOOL:${CONFUTE_WERROR}>:-Wall -Wextra -Werror>)
  _confute_keep_coverage_out(${target})
  target_compile_definitions(${target} PRIVATE NDEBUG)
  _confute_use_dependencies(${target} "${sanitizers}")
endfunction()

# ASan's checks would triple the cost of the code that runs for every input. Leaving them out this
# way keeps the rest of a sanitized build, such as the containers' annotations.
function(_confute_skip_checks target sanitizers)
  if((sanitizers OR CMAKE_CXX_FLAGS MATCHES "-fsanitize=") AND CMAKE_CXX_COMPILER_ID MATCHES "Clang"
     AND NOT CONFUTE_CHECK_ENGINE)
    target_compile_options(${target} PRIVATE
                           "-fsanitize-ignorelist=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hot_paths.ignorelist")
  endif()
endfunction()

# Sets `out` to those of a program's sanitizers that its engine must have too.
function(_confute_engine_sanitizers out sanitizers)
  if(sanitizers AND NOT CONFUTE_CHECK_ENGINE)
    set(needed "thread|hwaddress")
    _confute_uses_libcxx(has_libcxx)
    _confute_abseil_is_sanitized(has_sanitized_abseil)
    # The containers of both change under these. With libstdc++, see engine/support/msan.h.
    if(has_libcxx OR has_sanitized_abseil)
      string(APPEND needed "|address|memory")
    endif()
    list(FILTER sanitizers INCLUDE REGEX "^(${needed})$")
  endif()
  set(${out} "${sanitizers}" PARENT_SCOPE)
endfunction()

# Whether the installed engine, if there is one, goes with this build's flags and libraries.
function(_confute_can_use_prebuilt out)
  set(${out} OFF PARENT_SCOPE)
  get_property(folder GLOBAL PROPERTY _confute_prebuilt_folder)
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  # These change the layout of types, which no linker would notice.
  set(layouts "_GLIBCXX_(DEBUG|SANITIZE|USE_CXX11)|libc\\+\\+|-f(short|pack)|-fsanitize=[a-z,-]*(memory|thread|hwaddress)")
  if(NOT EXISTS "${folder}/libconfute.a" OR NOT TARGET absl::strings OR CONFUTE_CHECK_ENGINE
     OR "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} ${options} ${definitions}" MATCHES "${layouts}")
    return()
  endif()
  get_target_property(is_installed absl::strings IMPORTED)
  _confute_abseil_is_sanitized(has_sanitized_abseil)
  if(NOT is_installed OR has_sanitized_abseil)
    return()
  endif()
  if(NOT DEFINED CACHE{_CONFUTE_PREBUILT_ENGINE_LINKS})
    set(probe "${CMAKE_BINARY_DIR}/confute_dependencies/engine_probe")
    file(WRITE "${probe}/main.cc" "namespace confute::internal { bool IsFuzzer(); }\n"
               "int main() { return confute::internal::IsFuzzer(); }\n")
    _confute_abseil_targets(abseil)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
    try_compile(_CONFUTE_PREBUILT_ENGINE_LINKS "${probe}" "${probe}/main.cc" CXX_STANDARD 20
                LINK_LIBRARIES "${folder}/libconfute.a" ${abseil} ${CMAKE_DL_LIBS} -pthread)
  endif()
  set(${out} ${_CONFUTE_PREBUILT_ENGINE_LINKS} PARENT_SCOPE)
endfunction()

# Adds a library that stands for an installed archive. It has a source, since only a real target
# brings its folder's imported libraries to other folders.
function(_confute_add_prebuilt target archive)
  get_property(folder GLOBAL PROPERTY _confute_prebuilt_folder)
  file(CONFIGURE OUTPUT confute_empty.cc CONTENT "")
  add_library(${target} STATIC EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/confute_empty.cc")
  target_link_libraries(${target} PRIVATE "${folder}/${archive}")
endfunction()

# Sets `out` to the engine's library. The entry points of a fuzzer are in `${out}_entry`. An adopted
# harness takes `${out}_adopted_entry` and `${out}_for_harness`, which has no generators to compile.
function(_confute_engine out sanitizers)
  _confute_find_dependencies()
  _confute_engine_sanitizers(sanitizers "${sanitizers}")
  list(SORT sanitizers)
  list(REMOVE_DUPLICATES sanitizers)
  string(MAKE_C_IDENTIFIER "confute_engine;${sanitizers}" name)
  string(REGEX REPLACE "_$" "" name "${name}")
  set(${out} ${name} PARENT_SCOPE)
  if(TARGET ${name})
    return()
  endif()

  set(is_prebuilt OFF)
  if(NOT sanitizers)
    _confute_can_use_prebuilt(is_prebuilt)
  endif()
  if(is_prebuilt)
    _confute_add_prebuilt(${name} libconfute.a)
    _confute_add_prebuilt(${name}_for_harness libconfute.a)
  else()
    _confute_add_engine_sources(${name} "${sanitizers}")
  endif()
  _confute_configure_engine_part(${name} "${sanitizers}")
  _confute_use_dependencies(${name}_for_harness "${sanitizers}")

  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  foreach(entry IN ITEMS "entry;libfuzzer_entry.cc" "adopted_entry;adopted_entry.cc")
    list(POP_FRONT entry suffix)
    add_library(${name}_${suffix} OBJECT EXCLUDE_FROM_ALL "${root}/engine/entry/${entry}"
                "${root}/engine/entry/comparison_hooks_entry.cc")
    _confute_configure_engine_part(${name}_${suffix} "${sanitizers}")
    _confute_skip_checks(${name}_${suffix} "${sanitizers}")
    target_compile_options(${name}_${suffix} PRIVATE -O2)
  endforeach()
endfunction()

function(_confute_add_engine_sources name sanitizers)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  add_library(${name} STATIC EXCLUDE_FROM_ALL)
  add_library(${name}_for_harness STATIC EXCLUDE_FROM_ALL)
  file(GLOB other_hot_sources CONFIGURE_DEPENDS "${root}/engine/features/*/*.cc"
       "${root}/engine/features/feature.cc" "${root}/engine/entry/feature_list.cc"
       "${root}/engine/observe/comparisons.cc" "${root}/engine/observe/feedback_counters.cc"
       "${root}/engine/observe/points.cc" "${root}/engine/run/execution.cc"
       "${root}/engine/fuzz/fuzz_session.cc" "${root}/engine/fuzz/libfuzzer_mutator.cc")
  # These parts of a feature serve the shrinker and the explainer, and never run while fuzzing.
  list(FILTER other_hot_sources EXCLUDE REGEX "_(passes|notes|runner)\\.cc$")
  # Each group is one file of a unity build. Only the code that runs for every input is worth -O2.
  # A program links a group whole, and with `threads` come counters that libFuzzer scans after each run.
  foreach(group IN ITEMS "fuzzing;-O2;engine/choice;engine/codec;engine/mutate;engine/schedule;gens/core;gens/basic"
                         "running;-O1;engine/support;engine/process;engine/observe;engine/failure;engine/run;engine/worker;engine/invert"
                         "commands;-O1;engine/flags;engine/fuzz;engine/cli;engine/entry"
                         "shrinking;-O1;engine/shrink;engine/explain;engine/features;engine/features/*"
                         "grammar;-O2;engine/grammar"
                         "text;-O1;gens/text"
                         "contest;-O2;gens/contest"
                         "threads;-O2;engine/threads"
                         "machines;-O2;engine/history;gens/machines"
                         "stages;-O1;gens/stages"
                         "comparing;-O2;engine/stress/compare"
                         "corpora;-O1;engine/corpus"
                         "campaigns;-O1;engine/campaign;engine/coverage"
                         "reporting;-O0;engine/diagnose;engine/check;engine/triage;engine/report")
    list(POP_FRONT group group_name optimization)
    list(TRANSFORM group PREPEND "${root}/")
    list(TRANSFORM group APPEND "/*.cc")
    file(GLOB sources CONFIGURE_DEPENDS ${group})
    list(FILTER sources EXCLUDE REGEX "_entry\\.cc$")
    if(NOT sources)
      continue()
    elseif(group_name STREQUAL "fuzzing")
      list(APPEND sources ${other_hot_sources})
    else()
      list(REMOVE_ITEM sources ${other_hot_sources})
    endif()
    add_library(${name}_${group_name} OBJECT EXCLUDE_FROM_ALL ${sources})
    _confute_configure_engine_part(${name}_${group_name} "${sanitizers}")
    target_compile_options(${name}_${group_name} PRIVATE ${optimization})
    if(optimization STREQUAL "-O0" AND CMAKE_CXX_FLAGS MATCHES "object-size")
      # Clang warns that this check needs optimization.
      target_compile_options(${name}_${group_name} PRIVATE -fno-sanitize=object-size)
    endif()
    set_target_properties(${name}_${group_name} PROPERTIES UNITY_BUILD ${CONFUTE_UNITY_BUILD}
                                                           UNITY_BUILD_BATCH_SIZE 0)
    set_source_files_properties("${root}/engine/observe/feedback_counters.cc"
                                "${root}/engine/run/file_hooks.cc"
                                PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(${name} PRIVATE $<TARGET_OBJECTS:${name}_${group_name}>)
    if(NOT group_name MATCHES "^(text|contest|machines|stages|comparing)$")
      target_sources(${name}_for_harness PRIVATE $<TARGET_OBJECTS:${name}_${group_name}>)
    endif()
  endforeach()
  _confute_skip_checks(${name}_fuzzing "${sanitizers}")
  _confute_skip_checks(${name}_grammar "${sanitizers}")
endfunction()
