# The target confute_oss_fuzz, which builds every fuzzer and fills $OUT. See docs/oss-fuzz.md.
include_guard(GLOBAL)

# Sets `out` to the word that tells oss_fuzz/fill_out what it may ask of a fuzzer.
function(_confute_fuzzer_kind out is_adopted)
  _confute_links_libfuzzer(is_libfuzzer)
  if(is_adopted)
    set(${out} adopted PARENT_SCOPE)
  elseif(is_libfuzzer)
    set(${out} libfuzzer PARENT_SCOPE)
  else()
    set(${out} other PARENT_SCOPE)
  endif()
endfunction()

function(_confute_add_to_oss_fuzz name is_adopted)
  if(NOT _CONFUTE_LIB_FUZZING_ENGINE)
    return()
  endif()
  if(NOT TARGET confute_oss_fuzz)
    add_custom_target(confute_oss_fuzz)
  endif()
  _confute_fuzzer_kind(kind "${is_adopted}")
  set(folders "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}")
  list(REMOVE_DUPLICATES folders)
  add_custom_target(confute_oss_fuzz_${name} VERBATIM COMMENT "Putting ${name} in OUT"
    COMMAND "${CMAKE_COMMAND}" -E env "CMAKE=${CMAKE_COMMAND}"
            bash "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/oss_fuzz/fill_out"
            ${name} "$<TARGET_FILE:${name}>" ${kind} ${folders})
  add_dependencies(confute_oss_fuzz_${name} ${name})
  add_dependencies(confute_oss_fuzz confute_oss_fuzz_${name})
endfunction()
