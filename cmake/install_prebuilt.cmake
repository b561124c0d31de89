# Headers, archives and pkg-config files, for build systems that cannot compile the engine.
#
# The engine is built with no sanitizer. It links with none, ASan or UBSan, and an adopted harness
# also with MSan.

# Sets `out` to the pkg-config modules that `target` links, or to NOTFOUND if this build makes one of
# its libraries, which the install would then lack.
function(_confute_pkg_config_modules out target)
  get_property(pending TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  set(modules "")
  while(NOT "${pending}" STREQUAL "")
    list(POP_FRONT pending library)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" library "${library}")
    if(NOT TARGET "${library}")
      continue()
    endif()
    get_target_property(is_imported ${library} IMPORTED)
    get_target_property(type ${library} TYPE)
    if(is_imported AND library MATCHES "^absl::(.*)")
      list(APPEND modules absl_${CMAKE_MATCH_1})
    elseif(type STREQUAL "INTERFACE_LIBRARY")
      get_property(links TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND pending ${links})
    else()
      set(${out} NOTFOUND PARENT_SCOPE)
      return()
    endif()
  endwhile()
  list(REMOVE_DUPLICATES modules)
  set(${out} "${modules}" PARENT_SCOPE)
endfunction()

# Installs `name`.pc, and an archive of the entry points in the object library `entry`.
function(_confute_install_module name entry)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "DESCRIPTION" "REQUIRES;COMPILE_FLAGS;LINK_FLAGS")
  string(MAKE_C_IDENTIFIER "${name}_main" archive)
  add_library(${archive} STATIC $<TARGET_OBJECTS:${entry}>)
  set_property(TARGET ${archive} PROPERTY LINKER_LANGUAGE CXX)
  install(FILES $<TARGET_FILE:${archive}> TYPE LIB RENAME lib${archive}.a)

  # As in confute_add_fuzzer: reports need lines and whole stacks, and every finding is fatal.
  set(compile_flags ${arg_COMPILE_FLAGS} -g -fno-omit-frame-pointer -fno-optimize-sibling-calls
                    -fno-sanitize-recover=all)
  _confute_comparison_hook_flags(hook_flags)
  # libFuzzer refers to the mutator weakly, which takes nothing from an archive. The three options
  # are one word, so that pkg-config cannot reorder them, and have a path, since Meson drops -L.
  set(link_flags -Wl,--whole-archive,\${libdir}/lib${archive}.a,--no-whole-archive -lconfute ${arg_LINK_FLAGS}
                 ${hook_flags} -l${CMAKE_DL_LIBS})
  _confute_install_linker_arguments(${name} "${link_flags}")
  set(variables "fuzzing_engine=-Wl,-L\${libdir},@\${libdir}/confute/${name}.args\n")
  _confute_install_pc_file(${name} "${arg_DESCRIPTION}" "${arg_REQUIRES}" "${compile_flags}" "${link_flags}")
endfunction()

# Sets `out` to the paths of the compiler's runtimes with these names, where it has them.
function(_confute_find_runtimes out)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-runtime-dir OUTPUT_VARIABLE folder
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(paths "")
  foreach(name IN LISTS ARGN)
    # Clang has two layouts for them, and some versions print the folder of the other.
    file(GLOB found "${folder}/libclang_rt.${name}.a"
                    "${folder}/libclang_rt.${name}-${CMAKE_SYSTEM_PROCESSOR}.a")
    if(NOT found)
      get_filename_component(parent "${folder}" DIRECTORY)
      file(GLOB found "${parent}/linux/libclang_rt.${name}-${CMAKE_SYSTEM_PROCESSOR}.a")
    endif()
    list(APPEND paths ${found})
  endforeach()
  set(${out} "${paths}" PARENT_SCOPE)
endfunction()

# Sets `out` to linker arguments for the static form of Abseil, or else for the shared one.
function(_confute_abseil_files out)
  get_target_property(library absl::strings LOCATION)
  get_filename_component(folder "${library}" DIRECTORY)
  file(GLOB files "${folder}/libabsl_*.a")
  if(NOT files)
    file(GLOB files "${folder}/libabsl_*.so")
    set(files -rpath "${folder}" --push-state --as-needed ${files} --pop-state)
  endif()
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

# Installs the file of linker arguments that the variable `fuzzing_engine` names.
#
# One word cannot also say -fsanitize=fuzzer, so these bring a copy of libFuzzer and what a link of C
# lacks. As a -Wl option, the word passes unchanged through libtool, CMake and Meson.
function(_confute_install_linker_arguments name compiler_flags)
  list(FILTER compiler_flags EXCLUDE REGEX "^-fuse-ld=")
  string(REPLACE "\${libdir}/" "-l:" arguments "${compiler_flags}")
  string(REGEX REPLACE "(-Wl)?," ";" arguments "${arguments}")
  _confute_find_runtimes(runtimes fuzzer fuzzer_interceptors)
  if(NOT runtimes)
    message(FATAL_ERROR "${CMAKE_CXX_COMPILER} has no libFuzzer (Debian: libclang-rt-dev).")
  endif()
  foreach(runtime IN LISTS runtimes)
    string(REGEX REPLACE ".*libclang_rt\\.([a-z_]+)[^/]*$" "confute_llvm_\\1" library "${runtime}")
    install(FILES "${runtime}" TYPE LIB RENAME lib${library}.a)
    list(APPEND arguments -l${library})
  endforeach()
  _confute_abseil_files(abseil)
  # These symbols bring libFuzzer and the harness from their archives, wherever those stand.
  set(arguments --undefined=LLVMFuzzerRunDriver --undefined=LLVMFuzzerTestOneInput
                --start-group ${arguments} ${abseil} --end-group -lstdc++ -lm -lpthread -lrt)
  list(REMOVE_ITEM arguments "")
  list(JOIN arguments "\"\n\"" lines)
  file(WRITE "${PROJECT_BINARY_DIR}/package/${name}.args" "\"${lines}\"\n")
  install(FILES "${PROJECT_BINARY_DIR}/package/${name}.args" DESTINATION "${CMAKE_INSTALL_LIBDIR}/confute")
endfunction()

function(_confute_install_pc_file name description requires compile_flags link_flags)
  list(JOIN compile_flags " " compile_flags)
  list(JOIN link_flags " " link_flags)
  list(JOIN requires ", " requires)
  file(RELATIVE_PATH pc_to_includedir "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
                                      "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/confute.pc.in" package/${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/package/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

# Installs the stress tester's archive and module, and the command that links them.
function(_confute_install_stress modules)
  _confute_stress_library(tester)
  set_property(TARGET ${tester} PROPERTY EXCLUDE_FROM_ALL OFF)
  install(FILES $<TARGET_FILE:${tester}> TYPE LIB RENAME libconfute_stress.a)
  _confute_install_pc_file(confute-stress "Confute's stress tester for contest solutions" "${modules}"
                           "-std=c++20;-g" "-lconfute_stress;-lconfute;-l${CMAKE_DL_LIBS};-pthread")
  file(RELATIVE_PATH bin_to_libdir "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/confute-stress.in" package/confute-stress @ONLY)
  install(PROGRAMS "${PROJECT_BINARY_DIR}/package/confute-stress" TYPE BIN)
endfunction()

function(_confute_install_prebuilt)
  if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(STATUS "Leaving pkg-config's files out of the install: a fuzzer's engine needs clang")
    return()
  endif()
  _confute_compiler_is_afl(is_afl)
  if(is_afl OR _CONFUTE_LIB_FUZZING_ENGINE)
    message(STATUS "Leaving pkg-config's files out of the install: they are for clang's own libFuzzer")
    return()
  endif()
  _confute_find_dependencies()
  _confute_engine(engine "")
  _confute_pkg_config_modules(modules ${engine})
  if(NOT modules)
    message(STATUS "Leaving pkg-config's files out of the install: they need an installed Abseil")
    return()
  endif()
  # Each release of Abseil has a namespace of its own, so the engine links with no other.
  find_package(absl CONFIG QUIET)
  if(absl_VERSION)
    list(TRANSFORM modules APPEND " = ${absl_VERSION}" AT 0)
    set(confute_prebuilt_abseil ${absl_VERSION} PARENT_SCOPE)
  endif()

  install(DIRECTORY engine/include/confute gens/include/confute TYPE INCLUDE)
  # Reports take all that is under include/confute/ for Confute's own frames.
  install(DIRECTORY engine/include/adopt DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/confute")
  set_property(TARGET ${engine} PROPERTY EXCLUDE_FROM_ALL OFF)
  install(FILES $<TARGET_FILE:${engine}> TYPE LIB RENAME libconfute.a)

  _confute_install_module(confute ${engine}_entry DESCRIPTION "${PROJECT_DESCRIPTION}"
                          REQUIRES ${modules} COMPILE_FLAGS -std=c++20)
  _confute_adopted_link_flags(entry_points)
  _confute_install_module(confute-adopt ${engine}_adopted_entry
                          DESCRIPTION "Confute for an unchanged libFuzzer harness"
                          REQUIRES ${modules} COMPILE_FLAGS [[-I${includedir}/confute/adopt]]
                          LINK_FLAGS ${entry_points})
  _confute_install_stress("${modules}")
  _confute_install_bazel_repository()
  _confute_add_afl_mutator()
  set_property(TARGET confute_afl_mutator PROPERTY EXCLUDE_FROM_ALL OFF)
  install(TARGETS confute_afl_mutator LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  set(confute_has_prebuilt ON PARENT_SCOPE)
endfunction()
