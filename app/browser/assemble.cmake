# Puts the compiled engine, the fonts, the web player, the scripts and the libraries' notices into one page.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../packaging/notices.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../canvas/scripts.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../packaging/fonts.cmake")

# start.js unpacks each of these into the program's folder.
set(files "")
function(add_file file name)
  execute_process(COMMAND gzip --best --no-name --stdout "${file}" COMMAND base64 --wrap=0
                  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(APPEND files "<script type=\"application/gzip\" data-file=\"${name}\">${text}</script>\n")
  return(PROPAGATE files)
endfunction()
add_file("${ENGINE}.wasm" engine.wasm)
add_file("${PAGES}/moonbeam-player.html" moonbeam-player.html)
foreach(font IN LISTS shipped_fonts)
  get_filename_component(name "${font}" NAME)
  add_file("${font}" "fonts/${name}")
endforeach()

execute_process(COMMAND base64 --wrap=0 "${CMAKE_CURRENT_LIST_DIR}/../packaging/moonbeam.svg" OUTPUT_VARIABLE icon
                COMMAND_ERROR_IS_FATAL ANY)
file(READ "${ENGINE}.js" engine)
join_scripts(worker "${CMAKE_CURRENT_LIST_DIR}" instance worker)
join_scripts(page "${CMAKE_CURRENT_LIST_DIR}" ../canvas/pictures ../canvas/paint ../canvas/keys ../canvas/download
             instance turns storage workers files clipboard address input start)

set(notices "")
add_shared_notices()
add_player_notices()
add_static_notices()
add_licence_texts()
escape_notices()

configure_file("${CMAKE_CURRENT_LIST_DIR}/page.html" "${PAGES}/moonbeam-editor.html" @ONLY)
file(TOUCH "${PAGES}/moonbeam-editor.html")
