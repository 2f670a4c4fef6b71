# The shipped levels and captures are compiled in, so the program finds them wherever it is and nobody saves over them.
file(GLOB_RECURSE level_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.json *.jsonl)
# That pack needs its pictures beside it, so it is installed as files.
list(FILTER level_files EXCLUDE REGEX "^showcase/")
set(entries "")
foreach(name IN LISTS level_files)
  file(READ "${name}" text)
  string(APPEND entries "    ShippedFile{\"${name}\", R\"level(${text})level\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${name}")
endforeach()
configure_file(shipped.cpp.in shipped.cpp @ONLY)

add_library(moonbeam_levels STATIC "${CMAKE_CURRENT_BINARY_DIR}/shipped.cpp")
moonbeam_sources(moonbeam_levels .)
target_link_libraries(moonbeam_levels PUBLIC moonbeam::core)
