# What both pages need of Debian's Emscripten. Only range-v3 is linked in, so that the system's C headers stay out of sight.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/range-v3")
foreach(folder range meta concepts std)
  file(CREATE_LINK "/usr/include/${folder}" "${PROJECT_BINARY_DIR}/range-v3/${folder}" SYMBOLIC)
endforeach()
include_directories(SYSTEM "${PROJECT_BINARY_DIR}/range-v3")
set(moonbeam_own_options "SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/old_library.hpp\"")
