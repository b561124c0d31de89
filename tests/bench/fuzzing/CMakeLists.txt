# A harness with no Confute in it, compiled as confute_add_fuzzer would.
function(add_plain_fuzzer name sanitizers)
  add_executable(${name} ${ARGN})
  _confute_fuzzing_flags(flags "${sanitizers}")
  _confute_sanitizer_flags(sanitizer_flags "${sanitizers}")
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE ${flags} -O2)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer ${sanitizer_flags})
  add_dependencies(benchmarks ${name})
endfunction()

function(add_typed_fuzzer name sanitizers)
  confute_add_fuzzer(${name} SOURCES ${ARGN} SANITIZERS ${sanitizers})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE -O2)
  add_dependencies(benchmarks ${name})
endfunction()

add_typed_fuzzer(speed "" speed.cc)
add_typed_fuzzer(speed_asan address speed.cc)
add_plain_fuzzer(provider_speed "" provider_speed.cc)
add_plain_fuzzer(provider_speed_asan address provider_speed.cc)

set(puzzles "${PROJECT_SOURCE_DIR}/tests/e2e/targets/puzzles.cc")
set(more_puzzles "${PROJECT_SOURCE_DIR}/tests/e2e/targets/more_puzzles.cc")
add_typed_fuzzer(bench_puzzles address "${puzzles}")
add_typed_fuzzer(bench_more_puzzles address "${more_puzzles}")
add_plain_fuzzer(provider_puzzles address provider_puzzles.cc)

# The same properties with no mutator and no comparison hooks. Like the engine, their entry points
# have no coverage.
add_library(bytes_entry OBJECT bytes_entry.cc)
_confute_configure_engine_part(bytes_entry address)
target_compile_options(bytes_entry PRIVATE -O2)
_confute_engine(engine address)
add_plain_fuzzer(bytes_puzzles address "${puzzles}" "${more_puzzles}" $<TARGET_OBJECTS:bytes_entry>)
target_link_libraries(bytes_puzzles PRIVATE ${engine})

add_typed_fuzzer(scale "" scale.cc)
add_plain_fuzzer(provider_scale "" provider_scale.cc)
add_typed_fuzzer(one_property address one_property.cc)
add_plain_fuzzer(provider_empty address provider_empty.cc)

add_subdirectory(libraries)
