confute_internal_test(history_test SOURCES history_test.cc oracle_test.cc known_histories.cc
                                           known_histories_test.cc)
target_compile_options(history_test PRIVATE -O1)
target_compile_definitions(history_test PRIVATE
                           "CONFUTE_DEFAULT_HISTORIES=\"${PROJECT_SOURCE_DIR}/../shared/histories\"")
set_target_properties(history_test PROPERTIES UNITY_BUILD ${CONFUTE_UNITY_BUILD}
                                              UNITY_BUILD_BATCH_SIZE 0)
