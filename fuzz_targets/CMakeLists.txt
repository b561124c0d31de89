# The examples. Each is also an end-to-end test.
#
# The engine is built once for each set of sanitizers, so only two sets are used: none, where a
# check or an assert catches the failure, and `address undefined`.

confute_add_fuzzer(demo SOURCES demo.cc)
confute_add_fuzzer(divides SOURCES divides.cc SANITIZERS address undefined)
confute_add_fuzzer(grammars SOURCES grammars.cc)
confute_add_fuzzer(query SOURCES query.cc)
confute_embed_grammars(query query.g4)
confute_add_fuzzer(lru_cache SOURCES lru_cache.cc)
confute_add_fuzzer(stack_machine SOURCES stack_machine.cc)
foreach(example ticket_machine lock_free_stack bank)
  confute_add_fuzzer(${example} THREADS SOURCES ${example}.cc)
endforeach()

foreach(example candies weighted_digraph)
  confute_add_stress_test(${example} SOURCES ${example}/input.cc)
  # The tester compiles its solutions itself. This is for the linter.
  file(GLOB solutions CONFIGURE_DEPENDS ${example}/*.cc)
  list(FILTER solutions EXCLUDE REGEX "/input\\.cc$")
  add_library(${example}_solutions OBJECT EXCLUDE_FROM_ALL ${solutions})
endforeach()

# Their programs bear the folders' names.
add_subdirectory(exchange_feed feed)
add_subdirectory(exchange_suite suite)

# The libraries under test are used as headers, so that they are compiled with coverage.
set(versions "{}")

find_package(fmt CONFIG QUIET)
if(TARGET fmt::fmt-header-only)
  string(JSON versions SET "${versions}" fmt "\"${fmt_VERSION}\"")
  confute_add_fuzzer(fmt_fixed SOURCES fmt_fixed.cc LIBRARIES fmt::fmt-header-only)
  confute_add_fuzzer(fmt_time_point SOURCES fmt_time_point.cc SANITIZERS address undefined
                     LIBRARIES fmt::fmt-header-only)
else()
  message(STATUS "Leaving out the examples fmt_fixed and fmt_time_point: fmt was not found")
endif()

find_package(tomlplusplus CONFIG QUIET)
if(tomlplusplus_FOUND)
  string(JSON versions SET "${versions}" tomlplusplus "\"${tomlplusplus_VERSION}\"")
  # The package's own target may link a prebuilt library.
  get_target_property(toml_headers tomlplusplus::tomlplusplus INTERFACE_INCLUDE_DIRECTORIES)
  confute_add_fuzzer(toml_round_trip SOURCES toml_round_trip.cc)
  target_include_directories(toml_round_trip SYSTEM PRIVATE ${toml_headers})
else()
  message(STATUS "Leaving out the example toml_round_trip: toml++ was not found")
endif()

find_package(RapidJSON CONFIG QUIET)
if(RapidJSON_FOUND)
  string(JSON versions SET "${versions}" rapidjson "\"${RapidJSON_VERSION}\"")
  # Releases differ on the name of the variable.
  set(rapidjson_headers ${RapidJSON_INCLUDE_DIRS} ${RAPIDJSON_INCLUDE_DIRS})
  # Version 1.1.0 assigns to a const member in a template, which newer clangs reject on sight.
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_INCLUDES ${rapidjson_headers})
  check_cxx_source_compiles("#include <rapidjson/document.h>\nint main() {}"
                            CONFUTE_RAPIDJSON_COMPILES)
  unset(CMAKE_REQUIRED_INCLUDES)
endif()
if(NOT RapidJSON_FOUND)
  message(STATUS "Leaving out the example json_unique_items: RapidJSON was not found")
elseif(NOT CONFUTE_RAPIDJSON_COMPILES)
  message(STATUS "Leaving out the example json_unique_items: "
                 "RapidJSON ${RapidJSON_VERSION} does not compile with this compiler")
else()
  # No sanitizers: UBSan stops version 1.1.0 on every input, for arithmetic on a null pointer.
  confute_add_fuzzer(json_unique_items SOURCES json_unique_items.cc)
  target_include_directories(json_unique_items SYSTEM PRIVATE ${rapidjson_headers})
endif()

find_package(Boost CONFIG QUIET)
if(Boost_FOUND)
  string(JSON versions SET "${versions}" boost "\"${Boost_VERSION}\"")
  confute_add_fuzzer(interval_set SOURCES interval_set.cc LIBRARIES Boost::headers)
else()
  message(STATUS "Leaving out the example interval_set: Boost was not found")
endif()

# A test expects a defect only in the version that is known to have it.
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/library_versions.json" "${versions}\n")
