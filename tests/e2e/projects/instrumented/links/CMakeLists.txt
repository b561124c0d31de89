# Each way to link a library.
enable_language(C)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_library(everything INTERFACE)
add_library(links::all ALIAS everything)

foreach(name IN ITEMS by_config second_by_config by_if by_keyword by_file by_path by_property by_import by_as_is as_is
                      whole cycle_a cycle_b same-name same_name)
  string(REPLACE - _too_ function ${name})
  probe(${function} c)
  add_library(${name} STATIC "${${function}}")
endforeach()
# Linking it would fail.
add_library(unwanted STATIC "${by_if}")
target_link_libraries(unwanted INTERFACE -lmissing)

target_link_libraries(cycle_a PRIVATE cycle_b)
target_link_libraries(cycle_b PRIVATE cycle_a)
set_target_properties(as_is PROPERTIES CONFUTE_LINK_AS_IS ON LISTED by_property)
target_link_libraries(as_is PRIVATE by_as_is)
add_library(Wrapped::wrapped INTERFACE IMPORTED)
target_link_libraries(Wrapped::wrapped INTERFACE by_import)

target_link_libraries(everything INTERFACE
  "$<$<CONFIG:Release>:by_config;second_by_config>" $<$<CONFIG:Debug>:unwanted>
  $<BUILD_INTERFACE:$<IF:$<STREQUAL:by_if,by_if>,by_if,unwanted>> debug unwanted optimized by_keyword
  $<TARGET_FILE:by_file> $<TARGET_PROPERTY:as_is,LISTED> Wrapped::wrapped as_is cycle_a same-name same_name holder
  "${CMAKE_CURRENT_BINARY_DIR}/libby_path.a")
add_dependencies(everything by_file by_path)
if(CMAKE_VERSION VERSION_LESS 3.24)
  target_link_libraries(everything INTERFACE -Wl,--whole-archive whole -Wl,--no-whole-archive)
else()
  target_link_libraries(everything INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,whole>)
endif()

probe_library(objects_of_program OBJECT)
probe_library(objects_as_sources OBJECT)
probe_library(objects_as_link OBJECT)
add_library(holder SHARED $<TARGET_OBJECTS:objects_as_sources>)
target_link_libraries(holder PRIVATE objects_as_link)

probe(interface_source c)
target_sources(objects_as_link INTERFACE "${interface_source}")
