# Every confute_* function. A checkout and an installed copy both start from this file.
include_guard(GLOBAL)

option(CONFUTE_UNITY_BUILD "Compile the engine as a few large files, which is several times quicker" ON)
option(CONFUTE_KEEP_NDEBUG "Let NDEBUG turn assert off in fuzzers, tests and their libraries" OFF)

include("${CMAKE_CURRENT_LIST_DIR}/adopt.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/afl.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/components.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/engine.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/grammars.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/instrument.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/stress.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/tests.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/threads.cmake")
