confute_internal_test(gens_test
  SOURCES check_test.cc gen/any_test.cc gen/generators_test.cc print_test.cc property_test.cc
          source_test.cc
  SANITIZERS address undefined)

# A program of its own, since it holds a second copy of fmt.
confute_internal_test(generators_test
  SOURCES gen/combinators_test.cc gen/containers_test.cc gen/numbers_test.cc gen/seed_search_test.cc
  SANITIZERS address undefined)
target_link_libraries(generators_test PRIVATE absl::btree absl::cord absl::flat_hash_map absl::time
                      absl::random_bit_gen_ref absl::random_distributions fmt::fmt-header-only)

# The files in compile/ are only ever parsed, with the include path that a user has.
set(parse -std=c++20 -fsyntax-only "-I${PROJECT_SOURCE_DIR}/gens/include"
          "-I${PROJECT_SOURCE_DIR}/engine/include")

function(confute_interface_test name compiler)
  add_test(NAME interface_${name}
           COMMAND "${compiler}" ${parse} -Wall -Wextra -Werror ${ARGN}
                   "${CMAKE_CURRENT_SOURCE_DIR}/compile/interface.cc")
endfunction()

confute_interface_test(plain "${CMAKE_CXX_COMPILER}")
confute_interface_test(no_exceptions "${CMAKE_CXX_COMPILER}" -fno-exceptions -fno-rtti)
find_program(CONFUTE_GCC g++)
if(CONFUTE_GCC)
  confute_interface_test(gcc "${CONFUTE_GCC}")
endif()

# Passes if the compiler's only error holds `message`.
function(confute_misuse_test name message)
  string(TOUPPER ${name} macro)
  add_test(NAME misuse_${name}
           COMMAND "${CMAKE_CXX_COMPILER}" ${parse} -w -D${macro}
                   "${CMAKE_CURRENT_SOURCE_DIR}/compile/misuse.cc")
  set_tests_properties(misuse_${name} PROPERTIES PASS_REGULAR_EXPRESSION "error: [^\n]*${message}"
                                                 FAIL_REGULAR_EXPRESSION "error: .*error: ")
endfunction()

confute_misuse_test(wrong_name "names a parameter that the property does not have")
confute_misuse_test(name_twice "names the same parameter twice")
confute_misuse_test(wrong_type "a generator of another type")
confute_misuse_test(not_a_generator "for a constant use gen::Just")
confute_misuse_test(without_with "takes only With")
confute_misuse_test(no_generator "has no default generator")
confute_misuse_test(no_generator_for_a_field "has no default generator")
confute_misuse_test(array_and_bit_field "no constructor, bit-field")
confute_misuse_test(no_functions_header "include <confute/gen/functions.h>")
confute_misuse_test(fixture_by_value "must be a reference")
confute_misuse_test(wrong_field "names a field that the struct does not have")
confute_misuse_test(not_a_struct "for a class use gen::Construct")
confute_misuse_test(no_constructor "has no constructor for these values")
confute_misuse_test(mixed_alternatives "must make values of one type")
confute_misuse_test(values_as_alternatives "use gen::Elements")
confute_misuse_test(missing_weight "one weight for each generator")
confute_misuse_test(wrong_map "must take the generator's value")

# The compiler finds this one by a warning, which it mutes in a system header, and under -w.
function(confute_enum_test name compiler)
  add_test(NAME misuse_far_enumerator_${name}
           COMMAND "${compiler}" ${parse} -isystem "${PROJECT_SOURCE_DIR}/gens/include"
                   -DFAR_ENUMERATOR "${CMAKE_CURRENT_SOURCE_DIR}/compile/misuse.cc")
  set_tests_properties(misuse_far_enumerator_${name} PROPERTIES
                       PASS_REGULAR_EXPRESSION "error: [^\n]*kAlt[^\n]*\n[^\n]*gen::Enumerators")
endfunction()

confute_enum_test(plain "${CMAKE_CXX_COMPILER}")
if(CONFUTE_GCC)
  confute_enum_test(gcc "${CONFUTE_GCC}")
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  add_test(NAME muted_warnings COMMAND "${CMAKE_CXX_COMPILER}" ${parse} -w
                                       "${CMAKE_CURRENT_SOURCE_DIR}/compile/muted_warnings.cc")
endif()
