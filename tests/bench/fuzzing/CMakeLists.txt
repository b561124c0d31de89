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

add_typed_fuzzer(bench_puzzles address "${PROJECT_SOURCE_DIR}/tests/e2e/targets/puzzles.cc")
add_typed_fuzzer(bench_more_puzzles address
                 "${PROJECT_SOURCE_DIR}/tests/e2e/targets/more_puzzles.cc")
