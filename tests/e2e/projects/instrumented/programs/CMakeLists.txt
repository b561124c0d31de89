enable_language(CXX)
add_subdirectory("${CONFUTE}" confute)

# Empty engines, since these programs have a main function of their own and no property.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/empty.cc" "")
foreach(part IN ITEMS "" _for_harness)
  add_library(confute_engine${part} STATIC "${CMAKE_CURRENT_BINARY_DIR}/empty.cc")
endforeach()
foreach(part IN ITEMS _entry _adopted_entry)
  add_library(confute_engine${part} OBJECT "${CMAKE_CURRENT_BINARY_DIR}/empty.cc")
endforeach()

string(APPEND CMAKE_CXX_FLAGS " -DONLY_FOR_PROGRAMS")
add_definitions(-DALSO_FOR_PROGRAMS -fno-builtin)
include_directories("${PROJECT_BINARY_DIR}")
set_source_files_properties(main.cc PROPERTIES COMPILE_OPTIONS -DNDEBUG)

set(sources main.cc $<TARGET_OBJECTS:objects_of_program>)
set(libraries flagged shared unity links::all)
confute_add_fuzzer(fuzzer SOURCES ${sources} SANITIZERS address LIBRARIES ${libraries})
foreach(program IN ITEMS plain sanitized unsanitized)
  add_executable(${program} ${sources})
  target_link_libraries(${program} PRIVATE ${libraries})
endforeach()
confute_link(sanitized SANITIZERS address)
confute_link(unsanitized)

# This folder has no C compiler.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/harness.c"
     "#ifdef NDEBUG\n#error NDEBUG\n#endif\nint main(void) { return 0; }\n")
confute_add_fuzzer(adopted ADOPT SOURCES "${CMAKE_CURRENT_BINARY_DIR}/harness.c" SANITIZERS address)
target_compile_definitions(adopted PRIVATE NDEBUG)

foreach(fuzzer IN ITEMS fuzzer adopted)
  # With no engine, they can have neither its hooks nor libFuzzer.
  get_target_property(options ${fuzzer} LINK_OPTIONS)
  list(FILTER options EXCLUDE REGEX "--wrap")
  set_property(TARGET ${fuzzer} PROPERTY LINK_OPTIONS ${options})
  target_link_libraries(${fuzzer} PRIVATE -fno-sanitize=fuzzer)
endforeach()
