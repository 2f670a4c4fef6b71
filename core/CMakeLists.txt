# What every part of the core is compiled with.
function(moonbeam_core_settings target)
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${moonbeam_root}>" "$<BUILD_INTERFACE:${moonbeam_root}/core/include>"
    "$<INSTALL_INTERFACE:include/moonbeam>" "$<INSTALL_INTERFACE:include>")
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-add rounds differently, and a solution must replay to the same bits in every build.
  target_compile_options(${target} PUBLIC -ffp-contract=off PRIVATE -fno-semantic-interposition)
  # g++ 12 pairs up the halves of a Vec2 by way of the stack, and each such load stalls.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  target_link_libraries(${target} PUBLIC tl::expected)
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
endfunction()

# Geometry and collision, which know no file format.
add_library(moonbeam_shapes OBJECT system/supervision.cpp)
moonbeam_core_settings(moonbeam_shapes)
moonbeam_sources(moonbeam_shapes geometry collision)
if(NOT EMSCRIPTEN)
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
moonbeam_sources(moonbeam_game system level light bodies game io draw play EXCEPT system/supervision.cpp)
target_link_libraries(moonbeam_game PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json moonbeam_third_party::utf8cpp)
if(EMSCRIPTEN)
  return()
endif()

# The game, and what a designer needs besides.
add_library(moonbeam_core STATIC $<TARGET_OBJECTS:moonbeam_shapes> $<TARGET_OBJECTS:moonbeam_game>)
add_library(moonbeam::core ALIAS moonbeam_core)
moonbeam_core_settings(moonbeam_core)
moonbeam_sources(moonbeam_core cones solve check capture design io/exchange io/capture pictures report publish)
target_link_libraries(moonbeam_core PUBLIC fmt::fmt Threads::Threads)
target_link_libraries(moonbeam_core PRIVATE
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml simdjson::simdjson ZLIB::ZLIB zstd::libzstd_shared
  $<BUILD_INTERFACE:moonbeam_third_party::modpbase64> $<INSTALL_INTERFACE:modpbase64>
  $<BUILD_INTERFACE:moonbeam_third_party::polyclipping> $<INSTALL_INTERFACE:polyclipping>
  $<BUILD_INTERFACE:moonbeam_third_party::stb> $<INSTALL_INTERFACE:stb>
  $<BUILD_INTERFACE:moonbeam_third_party::exif> $<INSTALL_INTERFACE:exif>)
# Its parser has to be inlined whole to be quick.
set_source_files_properties(io/capture/line_parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(moonbeam_core PROPERTIES EXPORT_NAME core)
