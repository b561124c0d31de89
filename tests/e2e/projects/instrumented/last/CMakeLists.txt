# What a later folder adds to targets that have ended.
enable_language(C)
probe(late_source c)
target_sources(flagged PRIVATE "${late_source}")
target_compile_definitions(flagged PRIVATE LATE)

probe_library(late_for_library STATIC)
add_library(Late::late INTERFACE IMPORTED)
foreach(target IN ITEMS shared fuzzer)
  target_link_libraries(${target} PRIVATE Late::late)
endforeach()
target_link_libraries(flagged PRIVATE late_for_library Late::late)

probe_library(late_for_program STATIC)
foreach(program IN ITEMS fuzzer plain sanitized unsanitized)
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]]
                                           CALL target_link_libraries ${program} PRIVATE late_for_program)")
endforeach()
