file(GLOB sources CONFIGURE_DEPENDS */*_test.cc features/*/*_test.cc)
list(FILTER sources EXCLUDE REGEX "/(history|stress)/[^/]*$")
confute_internal_test(engine_test SOURCES ${sources} SANITIZERS address undefined)

# GoogleTest's main comes first, so the tester's is left out.
file(GLOB sources CONFIGURE_DEPENDS stress/*_test.cc)
confute_internal_test(stress_test SOURCES ${sources})
_confute_stress_library(tester)
target_link_libraries(stress_test PRIVATE ${tester})
