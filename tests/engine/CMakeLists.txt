confute_internal_test(engine_test
  SOURCES choice/edit_test.cc choice/odometer_test.cc choice/size_test.cc codec/codec_test.cc
          codec/provider_test.cc
          driver/flags_test.cc mutate/mutator_test.cc
          report/escape_test.cc support/abridge_test.cc
          support/sha1_test.cc support/spawn_test.cc support/spelling_test.cc
  SANITIZERS address undefined)

# GoogleTest's main comes first, so the tester's is left out.
confute_internal_test(stress_test SOURCES contest/difference_test.cc contest/lines_test.cc stress/options_test.cc)
_confute_stress_library(tester)
target_link_libraries(stress_test PRIVATE ${tester})
