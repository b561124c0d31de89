# Each way to give a source its flags.
enable_language(C CXX)
string(APPEND CMAKE_C_FLAGS " -DFOLDER_FLAG -std=c11")
string(APPEND CMAKE_C_FLAGS_RELEASE " -DFOLDER_RELEASE_FLAG")
set(CMAKE_INCLUDE_CURRENT_DIR ON)
add_definitions(-DFOLDER_DEFINITION -funsigned-char)
include_directories(SYSTEM folder_system)

probe(from_rule c)
add_custom_command(OUTPUT generated.c COMMAND "${CMAKE_COMMAND}" -E copy "${from_rule}" generated.c)
probe(with_properties c)
set_source_files_properties("${with_properties}" PROPERTIES COMPILE_OPTIONS -DNDEBUG COMPILE_FLAGS -DNDEBUG=2
                                                            COMPILE_DEFINITIONS ONE_FILE INCLUDE_DIRECTORIES /one)
probe(relative c)
add_library(flagged STATIC generated.c "${with_properties}" $<$<CONFIG:Release>:relative.c>)
set_target_properties(flagged PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
                                         COMPILE_FLAGS -fwrapv COLOR red)
target_compile_definitions(flagged PRIVATE NDEBUG "COLOR=$<TARGET_PROPERTY:COLOR>")
target_include_directories(flagged SYSTEM PUBLIC public_system)
target_include_directories(flagged SYSTEM PRIVATE private_system "${CMAKE_CURRENT_BINARY_DIR}/system"
                                          INTERFACE only_for_users)
target_include_directories(flagged PRIVATE private)

add_library(Theirs::theirs INTERFACE IMPORTED)
target_compile_options(Theirs::theirs INTERFACE -DNDEBUG -DTHEIRS)
target_link_libraries(flagged PRIVATE Theirs::theirs)

probe_library(shared SHARED)
set_target_properties(shared PROPERTIES C_VISIBILITY_PRESET hidden DEFINE_SYMBOL BUILDING_SHARED)
target_link_libraries(shared PRIVATE Theirs::theirs -Wl,--as-needed m)

probe(in_unity cc)
add_library(unity STATIC "${in_unity}")
set_target_properties(unity PROPERTIES UNITY_BUILD ON CXX_STANDARD 17)
target_precompile_headers(unity PRIVATE <stddef.h>)

# It comes too late for the libraries above.
set(CMAKE_C_STANDARD 11)
