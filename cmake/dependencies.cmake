# Abseil, fmt and nlohmann/json: the host project's if it has them, or else the system's if they
# suit the build's flags, or else pinned sources.

include("${CMAKE_CURRENT_LIST_DIR}/pinned.cmake")

# An imported target is visible only in the folder that found it, and an engine is built in the
# folder that first asks for it, so this runs there too.
function(_confute_find_dependencies)
  foreach(row IN ITEMS "absl;absl::strings" "fmt;fmt::fmt-header-only"
                       "nlohmann_json;nlohmann_json::nlohmann_json")
    list(POP_FRONT row package target)
    if(NOT TARGET ${target})
      find_package(${package} CONFIG QUIET)
    endif()
  endforeach()
endfunction()

# It may have been built for another standard library or architecture.
function(_confute_prebuilt_abseil_links out)
  if(NOT DEFINED CACHE{_CONFUTE_PREBUILT_ABSEIL_LINKS})
    set(probe "${CMAKE_BINARY_DIR}/confute_dependencies/probe")
    file(WRITE "${probe}/main.cc" "#include <absl/strings/ascii.h>\n"
               "int main() { std::string text; absl::AsciiStrToLower(&text); }\n")
    set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
    try_compile(_CONFUTE_PREBUILT_ABSEIL_LINKS "${probe}" "${probe}/main.cc"
                LINK_LIBRARIES absl::strings CXX_STANDARD 20)
  endif()
  set(${out} ${_CONFUTE_PREBUILT_ABSEIL_LINKS} PARENT_SCOPE)
endfunction()

# Sets `out` to link items for the static form of a prebuilt Abseil, if it has one.
function(_confute_prebuilt_abseil_archives out)
  get_target_property(library absl::strings LOCATION)
  get_filename_component(folder "${library}" DIRECTORY)
  file(GLOB archives "${folder}/libabsl_*.a")
  if(archives)
    set(archives -Wl,--start-group ${archives} -Wl,--end-group -pthread)
  endif()
  set(${out} "${archives}" PARENT_SCOPE)
endfunction()

# Sets `out` to the sanitizer flags with which the Abseil at hand is built, or was.
function(_confute_abseil_flags out)
  get_target_property(is_prebuilt absl::strings IMPORTED)
  if(is_prebuilt)
    # A project on OSS-Fuzz builds and installs its libraries with the sanitizer in $CXXFLAGS.
    get_target_property(library absl::strings LOCATION)
    file(STRINGS "${library}" flags REGEX "^__[am]san_init$" LIMIT_COUNT 1)
    string(REPLACE __asan_init -fsanitize=address flags "${flags}")
    string(REPLACE __msan_init -fsanitize=memory flags "${flags}")
  else()
    get_target_property(options absl::strings COMPILE_OPTIONS)
    set(flags "${CMAKE_CXX_FLAGS} ${options}")
  endif()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

function(_confute_abseil_is_sanitized out)
  set(${out} OFF PARENT_SCOPE)
  if(TARGET absl::strings)
    _confute_abseil_flags(flags)
    if(flags MATCHES "-fsanitize=[a-z,-]*(address|memory)")
      set(${out} ON PARENT_SCOPE)
    endif()
  endif()
endfunction()

function(_confute_abseil_targets out)
  set(${out} absl::strings absl::int128 absl::inlined_vector absl::cleanup absl::function_ref
             absl::flat_hash_map absl::flat_hash_set PARENT_SCOPE)
endfunction()

# From 20230125 on, which is also when crc32c came, a sanitizer changes the layout of Abseil's hash
# tables. Sets `out` to the flag that keeps sanitized code in step with an Abseil built without one.
function(_confute_abseil_layout_flag out)
  set(${out} "" PARENT_SCOPE)
  _confute_abseil_is_sanitized(is_sanitized)
  if(TARGET absl::crc32c AND NOT is_sanitized)
    set(${out} -DNDEBUG_SANITIZER PARENT_SCOPE)
  endif()
endfunction()

# Sets `links`, `includes` and `definitions` for the Abseil of an engine with these sanitizers.
function(_confute_choose_abseil sanitizers)
  set(links "")
  set(includes "")
  # Newer hash tables have another layout under a sanitizer, unless this is defined.
  set(definitions NDEBUG_SANITIZER)
  if(TARGET absl::strings)
    _confute_abseil_targets(links)
    get_target_property(is_prebuilt absl::strings IMPORTED)
    _confute_abseil_flags(its_flags)
    if(is_prebuilt)
      _confute_prebuilt_abseil_links(is_usable)
      if(NOT is_usable)
        set(links "")
      elseif(_CONFUTE_LIB_FUZZING_ENGINE)
        # Such fuzzers run on machines that have none of this one's shared libraries.
        _confute_prebuilt_abseil_archives(links)
        set(includes "$<TARGET_PROPERTY:absl::strings,INTERFACE_INCLUDE_DIRECTORIES>")
      endif()
    endif()
    if(its_flags MATCHES "-fsanitize=[a-z,-]*(address|memory)")
      set(definitions "")
    endif()
    # MSan takes all that unchecked code writes for uninitialized.
    set(msan "-fsanitize=[a-z,-]*memory")
    get_directory_property(options COMPILE_OPTIONS)
    if(("memory" IN_LIST sanitizers OR "${CMAKE_CXX_FLAGS} ${options}" MATCHES "${msan}")
       AND NOT its_flags MATCHES "${msan}")
      set(links "")
    endif()
  endif()

  if(NOT links)
    list(SORT sanitizers)
    string(MAKE_C_IDENTIFIER "confute_abseil;${sanitizers}" links)
    string(REGEX REPLACE "_$" "" links "${links}")
    if(NOT TARGET ${links})
      _confute_sanitizer_flags(flags "${sanitizers}")
      _confute_add_pinned_abseil(${links} "${flags}")
    endif()
    set(includes "$<TARGET_PROPERTY:${links},INCLUDE_DIRECTORIES>")
    set(definitions NDEBUG_SANITIZER)
  endif()
  foreach(result IN ITEMS links includes definitions)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Gives them to `target`, which is a part of an engine with these sanitizers.
function(_confute_use_dependencies target sanitizers)
  _confute_choose_abseil("${sanitizers}")
  foreach(row IN ITEMS "fmt;fmt::fmt-header-only" "nlohmann_json;nlohmann_json::nlohmann_json")
    list(POP_FRONT row package library)
    if(TARGET ${library})
      list(APPEND links ${library})
    else()
      _confute_pinned_headers(folder ${package})
      list(APPEND includes "${folder}")
    endif()
  endforeach()
  # Ahead of any other version in the host's include_directories, and yet free of warnings.
  target_include_directories(${target} BEFORE PRIVATE ${includes})
  if(includes AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    target_compile_options(${target} PRIVATE --system-header-prefix=absl/ --system-header-prefix=fmt/
                                             --system-header-prefix=nlohmann/)
  endif()
  target_compile_definitions(${target} PRIVATE ${definitions})
  target_link_libraries(${target} PRIVATE ${links} ${CMAKE_DL_LIBS})
endfunction()
