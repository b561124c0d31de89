confute_add_fuzzer(philosophers THREADS SOURCES philosophers.cc)
add_dependencies(benchmarks ticket_machine lru_cache lock_free_stack bank philosophers)

foreach(example IN ITEMS "ticket_machine;Tickets;TicketMachine" "lock_free_stack;Stacks;LockFreeStack<false>"
                         "bank;Banks;Bank<false>")
  list(POP_FRONT example name machine system)
  confute_add_fuzzer(free_${name} SOURCES free_threads.cc)
  target_compile_definitions(free_${name} PRIVATE "EXAMPLE=\"${PROJECT_SOURCE_DIR}/fuzz_targets/${name}.cc\""
                                                  MACHINE=${machine} SYSTEM=${system})
  add_dependencies(benchmarks free_${name})
endforeach()

find_package(rapidcheck CONFIG QUIET)
if(TARGET rapidcheck)
  add_executable(rapidcheck_cache rapidcheck_cache.cc)
  target_include_directories(rapidcheck_cache PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_options(rapidcheck_cache PRIVATE -O1)
  target_link_libraries(rapidcheck_cache PRIVATE rapidcheck)
  add_dependencies(benchmarks rapidcheck_cache)
endif()
