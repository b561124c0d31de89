confute_internal_test(quality_test SOURCES laboratory.cc challenge.cc challenge_test.cc shrink_test.cc
                                           explain_test.cc minima_test.cc machine_test.cc recipe_test.cc
                                           contest_test.cc graph_test.cc large_test.cc)
confute_mark_slow(TESTS quality_test PROGRAMS quality_test)
