# Defines `catalog`, the entries, and `catalog_commands`, a program that any compiler can build.
add_library(catalog OBJECT)
foreach(source IN ITEMS catalog composite_entries scalar_entries system_entries)
  target_sources(catalog PRIVATE "${CMAKE_CURRENT_LIST_DIR}/${source}.cc")
endforeach()
target_include_directories(catalog PRIVATE "${CMAKE_CURRENT_LIST_DIR}/../..")
target_link_libraries(catalog PUBLIC confute::headers)

add_executable(catalog_commands "${CMAKE_CURRENT_LIST_DIR}/main.cc"
                                "${CMAKE_CURRENT_LIST_DIR}/../../engine/entry/libfuzzer_entry.cc")
target_include_directories(catalog_commands PRIVATE "${CMAKE_CURRENT_LIST_DIR}/../..")
target_link_libraries(catalog_commands PRIVATE catalog)
confute_link(catalog_commands)
