# What every part of the core is compiled with.
function(moonbeam_core_settings target)
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${moonbeam_root}>" "$<BUILD_INTERFACE:${moonbeam_root}/core/include>"
    "$<INSTALL_INTERFACE:include/moonbeam>" "$<INSTALL_INTERFACE:include>")
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-add rounds differently, and a solution must replay to the same bits in every build.
  target_compile_options(${target} PUBLIC -ffp-contract=off)
  # g++ 12 pairs up the halves of a Vec2 by way of the stack, and each such load stalls.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  target_link_libraries(${target} PUBLIC tl::expected)
  if(NOT EMSCRIPTEN AND NOT WIN32)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:-fno-semantic-interposition>)
  endif()
endfunction()

# Geometry and collision, which know no file format.
add_library(moonbeam_shapes OBJECT system/supervision.cpp)
moonbeam_core_settings(moonbeam_shapes)
moonbeam_sources(moonbeam_shapes geometry collision/**)
if(NOT moonbeam_game_only)
  add_library(moonbeam_collision STATIC $<TARGET_OBJECTS:moonbeam_shapes>)
  add_library(moonbeam::collision ALIAS moonbeam_collision)
  moonbeam_core_settings(moonbeam_collision)
  set_target_properties(moonbeam_collision PROPERTIES EXPORT_NAME collision)
  # The hot loops gain from -O3, and from not sharing the inliner's budget with a unity file.
  set_source_files_properties(
    light/quick_cast.cpp collision/broad_phase.cpp bodies/flight.cpp
    PROPERTIES COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MOONBEAM_SANITIZE}>>>:-O3> SKIP_UNITY_BUILD_INCLUSION ON)
endif()
if(MOONBEAM_COLLISION_ONLY)
  return()
endif()

# The rest of what playing a level needs. The web player links only these two.
add_library(moonbeam_game OBJECT)
moonbeam_core_settings(moonbeam_game)
moonbeam_sources(moonbeam_game system level light bodies game io draw play/** EXCEPT system/supervision.cpp system/file_names.cpp io/schema.cpp)
target_link_libraries(moonbeam_game PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json moonbeam_third_party::utf8cpp
                      FastFloat::fast_float)
if(EMSCRIPTEN)
  # Emscripten gives a page files like those of POSIX, in memory. The web player has no use for the rest.
  target_sources(moonbeam_game PRIVATE system/posix/native_files.cpp)
elseif(WIN32)
  moonbeam_sources(moonbeam_game system/windows system/threads)
  # windows.h defines common words as macros.
  file(GLOB windows_sources system/windows/*.cpp)
  set_source_files_properties(${windows_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  moonbeam_sources(moonbeam_game system/posix system/threads)
endif()
if(moonbeam_game_only)
  return()
endif()

# The game, and what a designer needs besides.
add_library(moonbeam_core STATIC $<TARGET_OBJECTS:moonbeam_shapes> $<TARGET_OBJECTS:moonbeam_game> system/file_names.cpp io/schema.cpp)
add_library(moonbeam::core ALIAS moonbeam_core)
moonbeam_core_settings(moonbeam_core)
moonbeam_sources(moonbeam_core areas solve/** check capture design/** io/compression io/exchange/** io/capture paste pictures report publish)
if(EMSCRIPTEN)
  moonbeam_sources(moonbeam_game system/browser)
endif()
target_link_libraries(moonbeam_core PUBLIC fmt::fmt Threads::Threads)
target_link_libraries(moonbeam_core PRIVATE
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml simdjson::simdjson ZLIB::ZLIB zstd::libzstd_shared
  $<BUILD_INTERFACE:moonbeam_third_party::modpbase64> $<INSTALL_INTERFACE:modpbase64>
  $<BUILD_INTERFACE:moonbeam_third_party::zip> $<INSTALL_INTERFACE:zip>
  $<BUILD_INTERFACE:moonbeam_third_party::utf8proc> $<INSTALL_INTERFACE:utf8proc>
  $<BUILD_INTERFACE:moonbeam_third_party::polyclipping> $<INSTALL_INTERFACE:polyclipping>
  $<BUILD_INTERFACE:moonbeam_third_party::stb> $<INSTALL_INTERFACE:stb>)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # See system/windows/utf8_paths.cpp.
  target_link_options(moonbeam_core INTERFACE LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
endif()
# Its parser has to be inlined whole to be quick.
set_source_files_properties(io/capture/line_parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(moonbeam_core PROPERTIES EXPORT_NAME core)
