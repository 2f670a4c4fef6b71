# The web player. It is a project of its own because it has another compiler; `./run player` builds it.
cmake_minimum_required(VERSION 3.25)
project(moonbeam_player LANGUAGES CXX)
get_filename_component(root ../.. ABSOLUTE)
set(MOONBEAM_PLAYER "${root}/build/moonbeam-player.html" CACHE FILEPATH "Where the page goes")

# Only these header libraries, so that the system's C headers stay out of sight.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
foreach(library fmt nlohmann tl utf8cpp fast_float)
  file(CREATE_LINK "/usr/include/${library}" "${PROJECT_BINARY_DIR}/include/${library}" SYMBOLIC)
endforeach()

include_directories(SYSTEM "${PROJECT_BINARY_DIR}/include" "${PROJECT_BINARY_DIR}/include/utf8cpp")
include("${root}/app/canvas/emscripten.cmake")
foreach(library tl::expected fmt::fmt nlohmann_json::nlohmann_json moonbeam_third_party::utf8cpp FastFloat::fast_float)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
add_compile_definitions(FMT_HEADER_ONLY NDEBUG)
add_compile_options(-std=c++20 -Os)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 25)
set(moonbeam_game_only ON)
include("${root}/core/sources.cmake")
add_subdirectory("${root}/core" core)

add_executable(engine)
moonbeam_sources(engine . ../canvas)
target_link_libraries(engine PRIVATE moonbeam_shapes moonbeam_game)
target_link_options(
  engine PRIVATE -Os --minify=0 -sSINGLE_FILE -sMODULARIZE -sEXPORT_NAME=createGame -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH
  -sTOTAL_STACK=1MB -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=UTF8ToString,allocateUTF8 --no-entry)

file(GLOB scripts CONFIGURE_DEPENDS *.js ../canvas/*.js)
add_custom_command(
  OUTPUT "${MOONBEAM_PLAYER}"
  COMMAND "${CMAKE_COMMAND}" "-DENGINE=$<TARGET_FILE:engine>" "-DOUTPUT=${MOONBEAM_PLAYER}" -P "${PROJECT_SOURCE_DIR}/assemble.cmake"
  DEPENDS engine page.html ${scripts} assemble.cmake "${root}/app/packaging/notices.cmake")
add_custom_target(player ALL DEPENDS "${MOONBEAM_PLAYER}")
