# Real fuzzers, run as their users run them. Each test_*.py is one test.

function(confute_fixture name source)
  confute_add_fuzzer(${name} SOURCES targets/${source} SANITIZERS ${ARGN})
endfunction()

confute_fixture(e2e_campaigns campaigns.cc)
confute_fixture(e2e_cases cases.cc)
confute_fixture(e2e_crowd crowd.cc)
confute_fixture(e2e_crowd_mended crowd.cc)
target_compile_definitions(e2e_crowd_mended PRIVATE MENDED)
confute_fixture(e2e_documents documents.cc)
confute_fixture(e2e_drafts drafts.cc)
confute_fixture(e2e_failures failures.cc)
confute_fixture(e2e_failures_sanitized failures.cc address undefined)
confute_fixture(e2e_faults faults.cc)
confute_fixture(e2e_guidance guidance.cc address undefined)
confute_fixture(e2e_hazards hazards.cc)
confute_fixture(e2e_identities identities.cc address)
target_compile_options(e2e_identities PRIVATE "SHELL:-fsanitize=unsigned-integer-overflow"
                                              -fsanitize-recover=unsigned-integer-overflow)
confute_fixture(e2e_leftovers leftovers.cc address)
confute_fixture(e2e_parameters parameters.cc address undefined)
confute_fixture(e2e_puzzles puzzles.cc)
target_sources(e2e_puzzles PRIVATE targets/more_puzzles.cc)
confute_fixture(e2e_strings strings.cc)
confute_add_fuzzer(e2e_threads THREADS SOURCES targets/threads.cc)
confute_add_fuzzer(e2e_started_threads THREADS SOURCES targets/started_threads.cc targets/litmus.cc
                   LIBRARIES absl::synchronization)
confute_fixture(e2e_thread_types thread_types.cc address undefined)
confute_fixture(e2e_no_exceptions no_exceptions.cc address undefined)
target_compile_options(e2e_no_exceptions PRIVATE -fno-exceptions -fno-rtti)

confute_add_stress_test(e2e_stress SOURCES targets/sums.cc)
confute_fixture(e2e_stress_in_process sums.cc)

confute_add_fuzzer(e2e_adopted ADOPT SOURCES targets/harness.cc SANITIZERS address undefined)
confute_add_fuzzer(e2e_adopted_c ADOPT SOURCES targets/harness.c)
confute_add_fuzzer(e2e_records ADOPT SOURCES targets/records.cc)
confute_add_fuzzer(e2e_text_harness ADOPT SOURCES targets/text_harness.c)
confute_add_fuzzer(e2e_embedding_harness ADOPT SOURCES targets/text_harness.c)
confute_embed_grammars(e2e_embedding_harness targets/json.abnf)
# The same harness with no Confute in it.
add_executable(e2e_unadopted targets/harness.cc)
target_compile_options(e2e_unadopted PRIVATE -fsanitize=fuzzer,address)
target_link_options(e2e_unadopted PRIVATE -fsanitize=fuzzer,address)
target_compile_definitions(e2e_unadopted PRIVATE UNADOPTED)
# Only ours: newer clangs' own FuzzedDataProvider needs C++17.
set_target_properties(e2e_adopted PROPERTIES CXX_STANDARD 11)
target_compile_options(e2e_adopted PRIVATE -fno-exceptions -fno-rtti)

# Two of the examples, as harnesses that know nothing of Confute.
set(harnesses "${PROJECT_SOURCE_DIR}/tests/bench/shrinking")
if(TARGET fmt_fixed)
  find_package(fmt CONFIG QUIET)
  confute_add_fuzzer(e2e_adopted_fmt_fixed ADOPT SOURCES ${harnesses}/provider_fmt_fixed.cc
                     LIBRARIES fmt::fmt-header-only)
endif()
if(TARGET toml_round_trip)
  find_package(tomlplusplus CONFIG QUIET)
  get_target_property(toml_headers tomlplusplus::tomlplusplus INTERFACE_INCLUDE_DIRECTORIES)
  confute_add_fuzzer(e2e_adopted_toml ADOPT SOURCES ${harnesses}/provider_toml_round_trip.cc)
  target_include_directories(e2e_adopted_toml SYSTEM PRIVATE ${toml_headers})
endif()

confute_add_fuzzer(e2e_trials SOURCES targets/trials.cc LIBRARIES GTest::gtest)
# Most of its properties fail, so CTest is not told of them.
_confute_add_test_program(e2e_trials_test SOURCES targets/trials.cc targets/for_all.cc
                          SANITIZERS address undefined LIBRARIES GTest::gmock
                          CORPUS projects/unit_tests/corpus/trials_test)
add_test(NAME e2e_for_all COMMAND e2e_trials_test --gtest_filter=ForAll.*)

confute_add_fuzzer(e2e_pools SOURCES targets/pools.cc LIBRARIES GTest::gtest)
_confute_add_test_program(e2e_pools_test SOURCES targets/pools.cc)
confute_add_fuzzer(e2e_pool_harness ADOPT SOURCES targets/pool_harness.cc)

_confute_add_test_program(e2e_doctest SOURCES targets/frameworks.cc FRAMEWORK doctest)
_confute_add_test_program(e2e_catch2 SOURCES targets/frameworks.cc FRAMEWORK Catch2)
target_compile_definitions(e2e_catch2 PRIVATE CATCH2)
add_executable(e2e_boost_test targets/boost_test.cc)
confute_link(e2e_boost_test)
confute_add_fuzzer(e2e_doctest_fuzzer SOURCES targets/frameworks.cc)
target_compile_definitions(e2e_doctest_fuzzer PRIVATE DOCTEST_CONFIG_IMPLEMENT)
target_compile_options(e2e_doctest_fuzzer PRIVATE -O0)

# Saves the test of regression drafts from building an engine of its own.
if(NOT CMAKE_CROSSCOMPILING)
  _confute_engine(engine "")
  export(TARGETS ${engine} ${engine}_entry FILE engine.cmake)
endif()

set(environment
    "CONFUTE_BUILD=${PROJECT_BINARY_DIR}" "CONFUTE_CMAKE=${CMAKE_COMMAND}" PYTHONDONTWRITEBYTECODE=1
    # CMake reads these when a test configures a project.
    "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
    "CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}")

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(topic "${script}" NAME_WE)
  string(REPLACE "test_" "e2e_" name ${topic})
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} "${script}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" LABELS e2e)
endforeach()

confute_mark_slow(TESTS e2e_limits e2e_services e2e_protobuf e2e_examples e2e_adopted_examples e2e_corpus
                        e2e_stages e2e_stress_examples e2e_other_frameworks
                  PROGRAMS fmt_fixed fmt_time_point toml_round_trip json_unique_items interval_set
                           e2e_adopted_fmt_fixed e2e_adopted_toml exchange_feed exchange_suite stack_machine
                           candies weighted_digraph e2e_catch2 e2e_boost_test)
