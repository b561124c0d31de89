set(quality "${PROJECT_SOURCE_DIR}/tests/quality")

# A program that calls the engine directly.
function(add_engine_benchmark name sanitizers)
  add_executable(${name} ${ARGN})
  confute_use_engine(${name} "${sanitizers}")
  target_compile_options(${name} PRIVATE -O1)
  add_dependencies(benchmarks ${name})
endfunction()

# A libFuzzer program with no Confute in it, compiled as the examples with no sanitizers are.
function(add_provider_harness name)
  add_executable(${name} ${name}.cc)
  _confute_fuzzing_flags(flags "")
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE ${flags} -UNDEBUG)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(benchmarks ${name})
endfunction()

add_library(bench_laboratory OBJECT ${quality}/laboratory.cc)
confute_use_engine(bench_laboratory "")
target_compile_options(bench_laboratory PRIVATE -O1)

add_engine_benchmark(shrink_challenge "" shrink_challenge.cc ${quality}/challenge.cc
                     $<TARGET_OBJECTS:bench_laboratory>)
add_engine_benchmark(shrink_sizes "" shrink_sizes.cc $<TARGET_OBJECTS:bench_laboratory>)

add_engine_benchmark(attempt_cost "address;undefined" attempt_cost.cc)
add_engine_benchmark(attempt_cost_bare "address;undefined" attempt_cost.cc)
# Its own __asan_on_error is linked first, and so takes the place of the engine's.
target_compile_definitions(attempt_cost_bare PRIVATE BARE_ERROR_HOOK)
target_link_options(attempt_cost_bare PRIVATE LINKER:--allow-multiple-definition)

confute_add_fuzzer(challenge_fuzzer SOURCES ${quality}/challenge.cc)
target_include_directories(challenge_fuzzer PRIVATE "${PROJECT_SOURCE_DIR}")
add_dependencies(benchmarks challenge_fuzzer)

add_provider_harness(provider_challenge)

confute_add_fuzzer(five_bugs SOURCES five_bugs.cc SANITIZERS address undefined)
add_dependencies(benchmarks five_bugs)

find_package(rapidcheck CONFIG QUIET)
if(TARGET rapidcheck)
  add_executable(rapidcheck_challenge rapidcheck_challenge.cc)
  target_include_directories(rapidcheck_challenge PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(rapidcheck_challenge PRIVATE rapidcheck)
  add_dependencies(benchmarks rapidcheck_challenge)
else()
  message(STATUS "Leaving out the benchmark of RapidCheck, which was not found")
endif()

if(TARGET fmt_fixed)
  find_package(fmt CONFIG QUIET)
  add_provider_harness(provider_fmt_fixed)
  target_link_libraries(provider_fmt_fixed PRIVATE fmt::fmt-header-only)
  add_dependencies(benchmarks fmt_fixed)
endif()

if(TARGET toml_round_trip)
  find_package(tomlplusplus CONFIG QUIET)
  get_target_property(toml_headers tomlplusplus::tomlplusplus INTERFACE_INCLUDE_DIRECTORIES)
  add_provider_harness(provider_toml_round_trip)
  target_include_directories(provider_toml_round_trip SYSTEM PRIVATE ${toml_headers})
  add_dependencies(benchmarks toml_round_trip)
endif()
