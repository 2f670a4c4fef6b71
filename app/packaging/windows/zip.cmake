# Gathers the program with its fonts, levels, web player, manual and notices, and packs them.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/../notices.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../fonts.cmake")
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
get_filename_component(folder "${PROGRAM}/../zip" ABSOLUTE)

file(REMOVE_RECURSE "${folder}")
file(COPY "${PAGES}/moonbeam-player.html" "${root}/README.md" "${root}/CHANGELOG.md" "${root}/CONTRIBUTING.md" DESTINATION "${folder}")
execute_process(COMMAND "${STRIP}" -o "${folder}/moonbeam.exe" "${PROGRAM}" COMMAND_ERROR_IS_FATAL ANY)
file(COPY ${shipped_fonts} DESTINATION "${folder}/fonts" FOLLOW_SYMLINK_CHAIN)
file(COPY "${root}/levels" DESTINATION "${folder}" FILES_MATCHING REGEX "\\.(jsonl?|png|jpg)$")
file(COPY "${root}/docs" DESTINATION "${folder}" FILES_MATCHING REGEX "\\.(md|png|gif|schema\\.json)$" PATTERN examples EXCLUDE)
file(COPY "${root}/app/recorders" DESTINATION "${folder}" FILES_MATCHING PATTERN "moonbeam_*")
file(WRITE "${folder}/Play the campaign.bat" "@start \"\" \"%~dp0moonbeam.exe\" play\r\n")

set(notices "These are the notices of the libraries and fonts in Moonbeam and its web player.\n\n")
add_shared_notices()
add_player_notices()
add_static_notices()
add_windows_notices()
add_licence_texts()
file(WRITE "${folder}/licences.txt" "${notices}")

file(GLOB entries RELATIVE "${folder}" "${folder}/*")
execute_process(COMMAND "${CMAKE_COMMAND}" -E tar cf "${PAGES}/moonbeam-windows.zip" --format=zip ${entries}
                WORKING_DIRECTORY "${folder}" COMMAND_ERROR_IS_FATAL ANY)
