# The editor as one page. `./run web-editor` builds it, after the web player that it holds.
set(MOONBEAM_PAGES "${PROJECT_SOURCE_DIR}/build" CACHE PATH "Where the web player is, and where the page goes")

add_executable(engine)
moonbeam_sources(engine . ../canvas)
target_link_libraries(engine PRIVATE moonbeam_shell)
target_link_options(
  engine PRIVATE --minify=0 --no-entry -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=web,worker
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sFORCE_FILESYSTEM -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,allocateUTF8)

file(GLOB parts CONFIGURE_DEPENDS *.js *.html *.cmake ../canvas/*.js ../packaging/*.cmake)
add_custom_command(
  OUTPUT "${MOONBEAM_PAGES}/moonbeam-editor.html"
  COMMAND "${CMAKE_COMMAND}" "-DENGINE=$<TARGET_FILE_DIR:engine>/engine" "-DPAGES=${MOONBEAM_PAGES}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/assemble.cmake"
  DEPENDS engine ${parts} "${MOONBEAM_PAGES}/moonbeam-player.html")
add_custom_target(web_editor DEPENDS "${MOONBEAM_PAGES}/moonbeam-editor.html")
