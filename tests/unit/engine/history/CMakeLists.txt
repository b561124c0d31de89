confute_internal_test(history_test SOURCES history_test.cc oracle_test.cc known_histories.cc
                                           known_histories_test.cc)
target_compile_options(history_test PRIVATE -O1)
