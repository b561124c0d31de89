# Each folder adds its programs to this target's dependencies.
add_custom_target(benchmarks)

add_subdirectory(shrinking)
add_subdirectory(fuzzing)
add_subdirectory(graphs)
add_subdirectory(histories)
add_subdirectory(machines)
add_subdirectory(stages)
add_subdirectory(stress)
