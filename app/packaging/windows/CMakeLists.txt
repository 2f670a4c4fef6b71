# The program's icon and manifest, and the zip file. `./run windows` builds it, after the web player that it holds.
set(MOONBEAM_PAGES "${PROJECT_SOURCE_DIR}/build" CACHE PATH "Where the web player is, and where the zip file goes")

enable_language(RC)
add_library(moonbeam_resources OBJECT moonbeam.rc)
target_compile_definitions(moonbeam_resources PRIVATE MAJOR=${PROJECT_VERSION_MAJOR} MINOR=${PROJECT_VERSION_MINOR}
                                                      PATCH=${PROJECT_VERSION_PATCH})
target_link_libraries(moonbeam PRIVATE moonbeam_resources)

add_custom_target(windows_zip
  COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:moonbeam>" "-DSTRIP=${CMAKE_STRIP}" "-DPAGES=${MOONBEAM_PAGES}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/zip.cmake"
  DEPENDS moonbeam)
