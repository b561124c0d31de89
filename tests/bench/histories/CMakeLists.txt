add_executable(check_histories check_histories.cc ../../history/known_histories.cc)
confute_link(check_histories)
target_include_directories(check_histories PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(check_histories PRIVATE -O2)
target_compile_definitions(check_histories PRIVATE
                           "CONFUTE_DEFAULT_HISTORIES=\"${PROJECT_SOURCE_DIR}/../shared/histories\"")
add_dependencies(benchmarks check_histories)
