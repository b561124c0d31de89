set(quality "${PROJECT_SOURCE_DIR}/tests/quality")

add_executable(shrink_challenge shrink_challenge.cc ${quality}/challenge.cc ${quality}/laboratory.cc)
confute_use_engine(shrink_challenge "")
target_compile_options(shrink_challenge PRIVATE -O1)

add_dependencies(benchmarks shrink_challenge)
