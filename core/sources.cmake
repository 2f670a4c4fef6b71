get_filename_component(moonbeam_root "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)

# Gives a target every source file in the listed folders, but for those after EXCEPT, and the project's compiler settings.
# "folder/**" takes the folders inside it too.
function(moonbeam_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" EXCEPT)
  set(sources)
  foreach(folder IN LISTS given_UNPARSED_ARGUMENTS)
    if(folder MATCHES "^(.*)/\\*\\*$")
      file(GLOB_RECURSE found CONFIGURE_DEPENDS "${CMAKE_MATCH_1}/*.cpp")
    else()
      file(GLOB found CONFIGURE_DEPENDS "${folder}/*.cpp")
    endif()
    list(APPEND sources ${found})
  endforeach()
  foreach(source IN LISTS given_EXCEPT)
    list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  target_compile_options(${target} PRIVATE ${moonbeam_own_options})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${MOONBEAM_WERROR}>:-Werror>)
  # Records are filled with only their leading members; the rest have defaults.
  target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
endfunction()
