# Builds grammar files into a program, so that it still works when it is copied elsewhere.
include_guard(GLOBAL)

# confute_embed_grammars(<program> <file>...)
#
# gen::GrammarFile and --grammar then find each file under the path that is given here. The lexer
# and the imports of an ANTLR grammar come with it. An adopted harness uses the first by default.
function(confute_embed_grammars target)
  if(NOT TARGET ${target} OR NOT ARGN)
    message(FATAL_ERROR "Usage: confute_embed_grammars(<program> <file>...), after the program is added")
  endif()
  set(pending ${ARGN})
  set(done "")
  set(calls "")
  while(pending)
    list(POP_FRONT pending name)
    get_filename_component(path "${name}" ABSOLUTE)
    if(name IN_LIST done)
      continue()
    elseif(NOT EXISTS "${path}" OR IS_DIRECTORY "${path}")
      message(FATAL_ERROR "${target}: there is no grammar file ${path}")
    endif()
    list(APPEND done "${name}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    _confute_grammars_beside(referenced "${name}" "${path}")
    list(APPEND pending ${referenced})
    string(HEX "${name}" name_digits)
    file(READ "${path}" text_digits HEX)
    string(REGEX REPLACE ".." "\\\\x\\0" name_bytes "${name_digits}")
    string(REGEX REPLACE ".." "\\\\x\\0" text_bytes "${text_digits}")
    string(APPEND calls "  confute::internal::EmbedGrammarFile(\"${name_bytes}\"sv, \"${text_bytes}\"sv);\n")
  endwhile()

  string(SHA1 hash "${ARGN}")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_grammars_${hash}.cc")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [=[
#include <confute/internal/embedded_grammars.h>
using std::operator""sv;
#pragma GCC diagnostic ignored "-Woverlength-strings"
// Before any generator that a global variable makes.
[[gnu::constructor(102)]] static void EmbedGrammars() {
@calls@}
]=])
  target_sources(${target} PRIVATE "${source}")
endfunction()

# Sets `out` to the .g4 files beside an ANTLR grammar whose names stand in its tokenVocab or imports.
function(_confute_grammars_beside out name path)
  set(found "")
  get_filename_component(folder "${path}" DIRECTORY)
  string(REGEX REPLACE "[^/]+$" "" prefix "${name}")
  file(READ "${path}" text)
  string(REGEX MATCHALL "(tokenVocab|import)[^;]*" statements "${text}")
  string(REGEX MATCHALL "[A-Za-z0-9_]+" words "${statements}")
  foreach(word IN LISTS words)
    if(EXISTS "${folder}/${word}.g4")
      list(APPEND found "${prefix}${word}.g4")
    endif()
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()
