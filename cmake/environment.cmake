# What the environment asks of a fuzzer. OSS-Fuzz and its kin name the fuzzing engine in
# $LIB_FUZZING_ENGINE, and put the sanitizer and the engine's kind of coverage in $CXXFLAGS.
include_guard(GLOBAL)

# CMake reads $CXXFLAGS once for a build folder, so the variables that go with it are kept too.
foreach(variable IN ITEMS LIB_FUZZING_ENGINE SANITIZER FUZZING_ENGINE)
  if(NOT DEFINED CACHE{_CONFUTE_${variable}})
    set(_CONFUTE_${variable} "$ENV{${variable}}" CACHE INTERNAL "")
  elseif(NOT "$ENV{LIB_FUZZING_ENGINE}" STREQUAL ""
         AND NOT "$ENV{${variable}}" STREQUAL "${_CONFUTE_${variable}}")
    message(FATAL_ERROR "${CMAKE_BINARY_DIR} was configured with ${variable}='${_CONFUTE_${variable}}', "
                        "which is now '$ENV{${variable}}'. CMake would keep the old compiler and "
                        "flags, so use a new build folder.")
  endif()
endforeach()

function(_confute_compiler_is_afl out)
  if(NOT DEFINED CACHE{_CONFUTE_COMPILER_IS_AFL})
    separate_arguments(first_arguments NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" ${first_arguments} -dM -E -x c++ /dev/null
                    OUTPUT_VARIABLE macros ERROR_QUIET)
    string(REGEX MATCH "__AFL_COMPILER" found "${macros}")
    set(_CONFUTE_COMPILER_IS_AFL "${found}" CACHE INTERNAL "")
  endif()
  set(${out} "${_CONFUTE_COMPILER_IS_AFL}" PARENT_SCOPE)
endfunction()

function(_confute_links_libfuzzer out)
  # AFL++'s compiler takes -fsanitize=fuzzer to mean its own driver.
  _confute_compiler_is_afl(is_afl)
  if(NOT is_afl AND (NOT _CONFUTE_LIB_FUZZING_ENGINE OR _CONFUTE_FUZZING_ENGINE STREQUAL "libfuzzer"
     OR _CONFUTE_LIB_FUZZING_ENGINE MATCHES "-fsanitize=([a-z]+,)*fuzzer|clang_rt\\.fuzzer|libFuzzer[-.0-9]*\\.a"))
    set(${out} ON PARENT_SCOPE)
  else()
    set(${out} OFF PARENT_SCOPE)
  endif()
endfunction()

# AFL++ gets it through a library, which OSS-Fuzz does not load.
function(_confute_has_our_mutator out)
  _confute_links_libfuzzer(is_libfuzzer)
  if(is_libfuzzer OR NOT _CONFUTE_LIB_FUZZING_ENGINE)
    set(${out} ON PARENT_SCOPE)
  else()
    set(${out} OFF PARENT_SCOPE)
  endif()
endfunction()

function(_confute_uses_libcxx out)
  include(CheckCXXSymbolExists)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_symbol_exists(_LIBCPP_VERSION cstddef _CONFUTE_USES_LIBCXX)
  get_directory_property(options COMPILE_OPTIONS)
  if(_CONFUTE_USES_LIBCXX OR options MATCHES "-stdlib=libc\\+\\+|-nostdinc\\+\\+")
    set(${out} ON PARENT_SCOPE)
  else()
    set(${out} OFF PARENT_SCOPE)
  endif()
endfunction()

# The C library's functions whose operands the mutator hears of.
function(_confute_string_functions out)
  set(${out} bcmp memchr memcmp memmem strcasecmp strcasestr strcmp strncasecmp strncmp strstr PARENT_SCOPE)
endfunction()

# Sets `out` to the link items that bring a fuzzer its main function.
function(_confute_fuzzing_engine out)
  set(items -fsanitize=fuzzer)
  if(_CONFUTE_LIB_FUZZING_ENGINE)
    separate_arguments(items UNIX_COMMAND "${_CONFUTE_LIB_FUZZING_ENGINE}")
    list(APPEND items -pthread)
  endif()
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

# Sets `out` to the sanitizers that Confute must add to a program whose project asks for `wanted`.
function(_confute_sanitizers_to_add out wanted)
  foreach(sanitizer IN LISTS wanted)
    if(sanitizer MATCHES "san$|^fuzzer|^-|[,A-Z]")
      message(FATAL_ERROR "SANITIZERS takes clang's names with spaces between them, such as "
                          "`address undefined`, and not `${sanitizer}`.")
    endif()
  endforeach()
  if(_CONFUTE_LIB_FUZZING_ENGINE)
    set(wanted "")
    string(REGEX REPLACE "-fsanitize=fuzzer(-no-link)?( |$)" "" flags "${CMAKE_CXX_FLAGS}")
    if(_CONFUTE_SANITIZER MATCHES "^(address|hwaddress|memory|thread|undefined)$"
       AND NOT flags MATCHES "-fsanitize=")
      set(wanted ${_CONFUTE_SANITIZER})
    endif()
  endif()
  set(${out} "${wanted}" PARENT_SCOPE)
endfunction()

# Sets `out` to the flag that gives the code under test coverage, unless that is not ours to add.
function(_confute_coverage_flags out)
  _confute_links_libfuzzer(is_libfuzzer)
  set(${out} "" PARENT_SCOPE)
  if(NOT is_libfuzzer)
    if(NOT _CONFUTE_LIB_FUZZING_ENGINE)
      # AFL++ adds its own coverage. This is for our mutator, and for shrinking. Its compiler drops
      # the usual flags, so they go straight to clang's front end.
      set(coverage type=3 inline-8bit-counters pc-table trace-cmp)
      list(TRANSFORM coverage PREPEND -Wp,-fsanitize-coverage-)
      _confute_string_functions(flags)
      list(TRANSFORM flags PREPEND -fno-builtin-)
      set(${out} ${coverage} ${flags} PARENT_SCOPE)
    endif()
    return()
  endif()
  # A build for a coverage report only replays inputs.
  if(NOT _CONFUTE_LIB_FUZZING_ENGINE OR NOT (_CONFUTE_SANITIZER MATCHES "^(coverage|introspector)$"
     OR CMAKE_CXX_FLAGS MATCHES "-fsanitize-coverage=|-fprofile-instr-generate"))
    set(${out} -fsanitize=fuzzer-no-link PARENT_SCOPE)
  endif()
endfunction()

# Sets `out` to the flags that undo the coverage flags of any engine, wherever those came from.
function(_confute_no_coverage_flags out)
  set(flags "")
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    set(flags -fno-sanitize=fuzzer,fuzzer-no-link)
    string(REGEX MATCHALL "-fsanitize-coverage=[^ ]+" given "${CMAKE_CXX_FLAGS}")
    list(TRANSFORM given REPLACE "^-f" "-fno-")
    list(APPEND flags ${given})
    # OSS-Fuzz has this check for the coverage that it adds. Confute's hashes wrap by design.
    if(CMAKE_CXX_FLAGS MATCHES "unsigned-integer-overflow")
      list(APPEND flags -fno-sanitize=unsigned-integer-overflow)
    endif()
    # Coverage reports are about the project, and need the source of all that they count.
    if(CMAKE_CXX_FLAGS MATCHES "-fcoverage-mapping" AND _CONFUTE_LIB_FUZZING_ENGINE)
      list(APPEND flags -fno-profile-instr-generate -fno-coverage-mapping)
    endif()
  endif()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

function(_confute_keep_coverage_out target)
  _confute_no_coverage_flags(flags)
  target_compile_options(${target} PRIVATE ${flags})
  # No flag turns AFL++'s instrumentation off, and it refuses to take both kinds of list.
  _confute_compiler_is_afl(is_afl)
  if(is_afl)
    get_property(launcher TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
                 "${CMAKE_COMMAND}" -E env --unset=AFL_LLVM_ALLOWLIST --unset=AFL_LLVM_INSTRUMENT_FILE
                 "AFL_LLVM_DENYLIST=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/afl.denylist" ${launcher})
  endif()
endfunction()
