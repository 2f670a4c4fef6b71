# Puts the compiled engine, the page's scripts and the libraries' notices into the page.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../packaging/notices.cmake")

file(READ "${ENGINE}" engine)
set(page "")
foreach(script pictures paint keys storage dialogs host history page)
  file(READ "${CMAKE_CURRENT_LIST_DIR}/${script}.js" text)
  string(APPEND page "${text}\n")
endforeach()

set(notices "")
add_shared_notices()
add_player_notices()
# Debian's notices only point to this text, and a page travels alone.
add_notice_file("The Apache License 2.0, named above" /usr/share/common-licenses/Apache-2.0)
string(REPLACE "&" "&amp;" notices "${notices}")
string(REPLACE "<" "&lt;" notices "${notices}")

configure_file("${CMAKE_CURRENT_LIST_DIR}/page.html" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
