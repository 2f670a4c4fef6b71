get_filename_component(moonbeam_root "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)

# Gives a target every source file in the listed folders, and the project's compiler settings.
function(moonbeam_sources target)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${MOONBEAM_WERROR}>:-Werror>)
  # Records are filled with only their leading members; the rest have defaults.
  target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
endfunction()
