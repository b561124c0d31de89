# The C++ blocks of each page, in order, must compile as one file.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  file(STRINGS "${page}" fences REGEX "^```cpp$")
  get_filename_component(name "${page}" NAME_WE)
  set(includes "")
  if(name STREQUAL "protobuf")
    if(NOT TARGET shop_messages)
      continue()
    endif()
    set(includes -isystem "$<TARGET_PROPERTY:shop_messages,BINARY_DIR>")
  endif()
  if(fences)
    add_test(NAME docs_${name}
             COMMAND ${Python3_EXECUTABLE} "${CMAKE_CURRENT_SOURCE_DIR}/compile_examples.py" "${page}"
                     ${CMAKE_CXX_COMPILER} -std=c++20 -Wall -Wextra -Werror
                     -I "${PROJECT_SOURCE_DIR}/engine/include" -I "${PROJECT_SOURCE_DIR}/gens/include"
                     -include "${CMAKE_CURRENT_SOURCE_DIR}/prelude.h" ${includes})
  endif()
endforeach()
# It needs the generated headers.
confute_mark_slow(TESTS docs_protobuf)
