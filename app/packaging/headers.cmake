# Installs the library's entry headers and whatever they include. It runs at install time, so it sees the includes as they are
# then. install.cmake sets `source_folder` and `entry_headers`.
cmake_policy(VERSION 3.25)

set(waiting)
foreach(entry IN LISTS entry_headers)
  list(APPEND waiting "core/include/moonbeam/${entry}")
endforeach()
set(installed)
while(waiting)
  list(POP_FRONT waiting header)
  if(header IN_LIST installed)
    continue()
  endif()
  list(APPEND installed "${header}")
  cmake_path(GET header PARENT_PATH folder)
  string(REPLACE core/include/moonbeam "" folder "${folder}")
  file(INSTALL "${source_folder}/${header}" DESTINATION "${CMAKE_INSTALL_PREFIX}/include/moonbeam/${folder}")

  file(STRINGS "${source_folder}/${header}" includes REGEX "^#include \"")
  list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
  list(APPEND waiting ${includes})
endwhile()
