# Abseil, fmt and nlohmann/json: the host project's if it has them, or else the system's.
#
# An imported target is visible only in the folder that found it, and an engine is built in the
# folder that first asks for it, so this runs there too.
function(_confute_find_dependencies)
  set(missing "")
  foreach(row IN ITEMS "absl;absl::strings;libabsl-dev" "fmt;fmt::fmt-header-only;libfmt-dev"
                       "nlohmann_json;nlohmann_json::nlohmann_json;nlohmann-json3-dev")
    list(POP_FRONT row package target debian_package)
    if(NOT TARGET ${target})
      find_package(${package} CONFIG QUIET)
    endif()
    if(NOT TARGET ${target})
      list(APPEND missing "${package} (Debian: ${debian_package})")
    endif()
  endforeach()
  if(missing)
    list(JOIN missing ", " missing)
    message(FATAL_ERROR "Confute needs ${missing}.")
  endif()
endfunction()
