# The sources of Abseil, fmt and nlohmann/json, for a build that can use no other copy.
include_guard(GLOBAL)

# Unpacks the archive at `url` into `folder`, unless that is done. Sets `error` if it cannot.
function(_confute_download error url sha256 folder)
  set(${error} "" PARENT_SCOPE)
  if(EXISTS "${folder}/${sha256}")
    return()
  elseif(FETCHCONTENT_FULLY_DISCONNECTED)
    set(${error} "FETCHCONTENT_FULLY_DISCONNECTED forbids downloading ${url}" PARENT_SCOPE)
    return()
  endif()
  message(STATUS "Downloading ${url}")
  file(DOWNLOAD "${url}" "${folder}.tar.gz" STATUS status TLS_VERIFY ON INACTIVITY_TIMEOUT 60)
  list(POP_FRONT status code)
  if(NOT code EQUAL 0)
    set(${error} "downloading ${url} failed with ${status}" PARENT_SCOPE)
    return()
  endif()
  file(SHA256 "${folder}.tar.gz" actual)
  if(NOT actual STREQUAL sha256)
    set(${error} "${url} has the SHA-256 ${actual}, not ${sha256}" PARENT_SCOPE)
    return()
  endif()
  file(ARCHIVE_EXTRACT INPUT "${folder}.tar.gz" DESTINATION "${folder}")
  file(TOUCH "${folder}/${sha256}")
endfunction()

# Sets `out` to the folder from which the headers of `package` are included.
function(_confute_pinned_headers out package)
  set(absl libabsl-dev absl/base/config.h "" abseil/abseil-cpp 20220623.1
           91ac87d30cc6d79f9ab974c51874a704de9c2647c40f6932597329a282217ba8)
  set(fmt libfmt-dev fmt/format.h /include fmtlib/fmt 9.1.0
          5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
  set(nlohmann_json nlohmann-json3-dev nlohmann/json.hpp /include nlohmann/json v3.11.2
                    d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
  list(POP_FRONT ${package} debian_package header include repository tag sha256)

  set(CONFUTE_DEPENDENCY_SOURCES "" CACHE PATH
      "A folder with the unpacked sources of Abseil, fmt and nlohmann/json, in place of downloads")
  if(NOT CONFUTE_DEPENDENCY_SOURCES)
    set(CONFUTE_DEPENDENCY_SOURCES "$ENV{CONFUTE_DEPENDENCY_SOURCES}")
    set_property(CACHE CONFUTE_DEPENDENCY_SOURCES PROPERTY VALUE "${CONFUTE_DEPENDENCY_SOURCES}")
  endif()
  set(folder "${CONFUTE_DEPENDENCY_SOURCES}")
  if(NOT folder)
    set(folder "${CMAKE_BINARY_DIR}/confute_dependencies/${package}")
    _confute_download(error "https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz"
                      ${sha256} "${folder}")
    if(error)
      message(FATAL_ERROR "Confute needs ${package} (Debian: ${debian_package}). No copy suits this "
                          "build, and ${error}. Set CONFUTE_DEPENDENCY_SOURCES to a folder in which "
                          "${repository} ${tag} is unpacked.")
    endif()
  endif()
  get_filename_component(folder "${folder}" ABSOLUTE)
  file(GLOB found "${folder}/*${include}/${header}")
  list(LENGTH found count)
  if(NOT count EQUAL 1)
    message(FATAL_ERROR "Confute needs one unpacked copy of ${repository} ${tag} in ${folder} "
                        "(CONFUTE_DEPENDENCY_SOURCES), and ${count} of its folders have "
                        "${include}/${header}.")
  endif()
  string(REGEX REPLACE "/${header}$" "" found "${found}")
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# Adds the library `name`: the few files of Abseil that the engine calls, compiled with `flags`. Its
# own namespace, and the lack of absl:: targets, keep it apart from any Abseil of the host's.
function(_confute_add_pinned_abseil name flags)
  _confute_pinned_headers(root absl)
  set(overlay "${CMAKE_BINARY_DIR}/confute_dependencies/absl_options")
  file(READ "${root}/absl/base/options.h" options)
  string(REGEX REPLACE "(\n#define ABSL_OPTION_USE_INLINE_NAMESPACE) [^\n]*" "\\1 1" options "${options}")
  string(REGEX REPLACE "(\n#define ABSL_OPTION_INLINE_NAMESPACE_NAME) [^\n]*" "\\1 confute_private"
         options "${options}")
  file(CONFIGURE OUTPUT "${overlay}/absl/base/options.h" CONTENT "@options@" @ONLY)

  set(sources base/internal/raw_logging base/internal/throw_delegate container/internal/raw_hash_set
              hash/internal/city hash/internal/hash hash/internal/low_level_hash numeric/int128
              strings/ascii strings/charconv strings/escaping strings/internal/charconv_bigint
              strings/internal/charconv_parse strings/internal/escaping strings/internal/memutil
              strings/internal/utf8 strings/match strings/numbers
              strings/str_cat strings/str_replace strings/str_split strings/string_view)
  list(TRANSFORM sources REPLACE ".+" "${root}/absl/\\0.cc")
  foreach(source IN LISTS sources)
    if(NOT EXISTS "${source}")
      message(FATAL_ERROR "${root} is not the Abseil that Confute pins, 20220623: it has no ${source}.")
    endif()
  endforeach()
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # It shares the name of a static table with charconv_parse.cc.
  set_source_files_properties("${root}/absl/strings/numbers.cc" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_include_directories(${name} BEFORE PRIVATE "${overlay}" "${root}")
  target_compile_definitions(${name} PRIVATE NDEBUG NDEBUG_SANITIZER)
  target_compile_options(${name} PRIVATE ${flags} -fexceptions -frtti -O1 -g0 -w)
  _confute_keep_coverage_out(${name})
endfunction()
