confute_internal_test(text_test
  SOURCES characters_test.cc regex_test.cc unicode_test.cc words_test.cc ../../quality/laboratory.cc
  SANITIZERS address undefined)
set_target_properties(text_test PROPERTIES UNITY_BUILD ${CONFUTE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
