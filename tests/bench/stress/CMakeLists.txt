confute_add_stress_test(stress_lists SOURCES lists.cc)
add_dependencies(benchmarks stress_lists)

# Without the C++ library they start sooner, and so hide less of what the loop around them costs.
foreach(program IN ITEMS print_list add_list)
  add_executable(${program} ${program}.cc)
  target_compile_options(${program} PRIVATE -O2)
  target_link_options(${program} PRIVATE -Wl,--as-needed)
  add_dependencies(benchmarks ${program})
endforeach()
