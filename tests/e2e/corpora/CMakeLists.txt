# Harnesses before and after an edit, for test_corpora.py.

confute_add_fuzzer(e2e_corpora SOURCES versions.cc)
# Its values are there to be exported, and not to be used.
target_compile_options(e2e_corpora PRIVATE -Wno-unused-parameter)
confute_add_fuzzer(e2e_corpora_adopted ADOPT SOURCES adopted.cc)
confute_add_fuzzer(e2e_corpora_adopted_edited ADOPT SOURCES adopted.cc)
target_compile_definitions(e2e_corpora_adopted_edited PRIVATE EDITED)
confute_add_fuzzer(e2e_corpora_short_read ADOPT SOURCES short_read.cc)
