# Builds the harnesses that are fuzzed with a grammar, and a program that takes any grammar.
# published.py configures it, with SOURCES naming the folder of unpacked libraries.

cmake_minimum_required(VERSION 3.19)
project(grammar_benchmarks LANGUAGES C CXX)

include(../raw/subjects.cmake)
add_subject(sqlite FILES sqlite/sqlite3.c INCLUDE sqlite DEFINE SQLITE_THREADSAFE=0 SQLITE_OMIT_LOAD_EXTENSION)
target_compile_options(sqlite PRIVATE -O1)

confute_add_fuzzer(any_grammar SOURCES any_grammar.cc)
