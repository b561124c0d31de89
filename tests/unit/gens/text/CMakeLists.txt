confute_internal_test(text_test SOURCES characters_test.cc regex_test.cc unicode_test.cc words_test.cc
                                SANITIZERS address undefined)
# Shrinking takes ten times as long under the sanitizers.
confute_internal_test(text_minimum_test SOURCES minimum_test.cc ../../../quality/laboratory.cc)
