# What confute_add_fuzzer(... ADOPT ...) does differently. docs/adopting.md gives the same flags for
# other build systems.

# Puts our FuzzedDataProvider ahead of clang's.
function(_confute_provider_flags out)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  set(${out} "-I${root}/engine/include/adopt" "-I${root}/engine/include" PARENT_SCOPE)
endfunction()

function(_confute_adopted_link_flags out)
  set(flags TestOneInput Initialize CustomMutator CustomCrossOver RunDriver)
  list(TRANSFORM flags PREPEND -Wl,--wrap=LLVMFuzzer)
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# Links `target` so that libFuzzer calls engine/entry/adopted_entry.cc, which calls the harness.
function(_confute_link_adopted target engine)
  _confute_adopted_link_flags(flags)
  # Only lld would take the harness from an archive without this. One with its own main may have
  # another name.
  if(NOT _CONFUTE_LIB_FUZZING_ENGINE MATCHES no_main)
    list(APPEND flags -Wl,--undefined=LLVMFuzzerTestOneInput)
  endif()
  target_link_options(${target} PRIVATE ${flags})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${engine}_adopted_entry>)
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PRIVATE ${engine}_for_harness)
endfunction()

# A project may have no C compiler. Then clang++ compiles the harness's C files, as C, and their
# objects take their places in the list named by `sources`.
function(_confute_compile_c_with_clang target sources)
  if(CMAKE_C_COMPILER_LOADED)
    return()
  endif()
  set(c_flags "${CMAKE_C_FLAGS}")
  if(_CONFUTE_LIB_FUZZING_ENGINE)
    # Nothing has read $CFLAGS, and the sanitizer and coverage must come from somewhere.
    set(c_flags "${CMAKE_CXX_FLAGS} -Wno-unused-command-line-argument")
    string(REGEX REPLACE "(^| )-std=[^ ]*" "" c_flags "${c_flags}")
  endif()
  separate_arguments(c_flags NATIVE_COMMAND "${c_flags}")
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(result "")
  foreach(source IN LISTS ${sources})
    if(NOT source MATCHES "\\.c$")
      list(APPEND result "${source}")
      continue()
    endif()
    get_filename_component(source "${source}" ABSOLUTE)
    list(LENGTH result number)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${target}.${number}.o")
    set(dependencies IMPLICIT_DEPENDS C "${source}")
    if(CMAKE_GENERATOR MATCHES "Ninja")
      set(dependencies DEPFILE "${object}.d")
    endif()
    file(RELATIVE_PATH rule "${CMAKE_BINARY_DIR}" "${object}")
    cmake_policy(PUSH)
    if(POLICY CMP0116)
      cmake_policy(SET CMP0116 NEW)
      set(rule "${object}")
    endif()
    add_custom_command(OUTPUT "${object}" DEPENDS "${source}" ${dependencies}
      COMMAND "${CMAKE_CXX_COMPILER}" -x c -fPIE -O1 ${c_flags}
              "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>"
              "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
              "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
              -MD -MF "${object}.d" -MQ "${rule}" -c "${source}" -o "${object}"
      COMMAND_EXPAND_LISTS VERBATIM)
    cmake_policy(POP)
    list(APPEND result "${object}")
  endforeach()
  set(${sources} "${result}" PARENT_SCOPE)
endfunction()
