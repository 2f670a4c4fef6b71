get_filename_component(moonbeam_root "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)

# Gives a target every source file in the listed folders, but for those after EXCEPT, and the project's compiler settings.
function(moonbeam_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" EXCEPT)
  list(TRANSFORM given_UNPARSED_ARGUMENTS APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  foreach(source IN LISTS given_EXCEPT)
    list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/${source}")
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  target_compile_options(${target} PRIVATE ${moonbeam_own_options})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${MOONBEAM_WERROR}>:-Werror>)
  # Records are filled with only their leading members; the rest have defaults.
  target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
endfunction()
