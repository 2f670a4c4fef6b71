# Makes the documents that Debian expects of a package. It runs at install time, with install.cmake's variables.
cmake_policy(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/notices.cmake")

set(made_folder "${build_folder}/packaging")
set(notices "Moonbeam ${version}\n\nThese are the notices of the libraries that are compiled into the program and its web player.\n\n")
add_shared_notices()
add_program_notices()
if(EXISTS "${build_folder}/moonbeam-player.html")
  add_player_notices()
endif()
file(WRITE "${made_folder}/copyright" "${notices}")

# Without a name or a time inside, the same text packs to the same bytes.
function(compress from to)
  execute_process(COMMAND gzip --best --no-name INPUT_FILE "${from}" OUTPUT_FILE "${made_folder}/${to}"
                  COMMAND_ERROR_IS_FATAL ANY)
endfunction()

compress("${CMAKE_CURRENT_LIST_DIR}/moonbeam.6" moonbeam.6.gz)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${made_folder}/changelog"
     "moonbeam (${version}) unstable; urgency=medium\n\n  * Package of Moonbeam ${version}.\n\n -- ${maintainer}  ${date}\n")
compress("${made_folder}/changelog" changelog.gz)
