# Puts the compiled engine and the page's script into the page.
file(READ "${ENGINE}" engine)
file(READ "${CMAKE_CURRENT_LIST_DIR}/page.js" page)
configure_file("${CMAKE_CURRENT_LIST_DIR}/page.html" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
