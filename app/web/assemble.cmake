# Puts the compiled engine, the page's scripts and the libraries' notices into the page.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../packaging/notices.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../canvas/scripts.cmake")

file(READ "${ENGINE}" engine)
join_scripts(page "${CMAKE_CURRENT_LIST_DIR}" ../canvas/pictures ../canvas/paint ../canvas/keys ../canvas/download
             storage recordings dialogs host history page)

set(notices "")
add_shared_notices()
add_player_notices()
add_licence_texts()
escape_notices()

configure_file("${CMAKE_CURRENT_LIST_DIR}/page.html" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
