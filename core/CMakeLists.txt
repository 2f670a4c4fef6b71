add_library(moonbeam_core STATIC)
add_library(moonbeam::core ALIAS moonbeam_core)
moonbeam_sources(moonbeam_core system geometry collision level light bodies game solve check io draw)
target_include_directories(moonbeam_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" "$<INSTALL_INTERFACE:include/moonbeam>")
target_compile_features(moonbeam_core PUBLIC cxx_std_20)
# Fused multiply-add rounds differently, and a solution must replay to the same bits in every build.
target_compile_options(moonbeam_core PUBLIC -ffp-contract=off)
# The hot loops gain from -O3, and from not sharing the inliner's budget with a unity file.
set_source_files_properties(
  light/quick_cast.cpp collision/broad_phase.cpp bodies/flight.cpp
  PROPERTIES COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MOONBEAM_SANITIZE}>>>:-O3> SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(moonbeam_core PUBLIC tl::expected fmt::fmt Threads::Threads)
target_link_libraries(moonbeam_core PRIVATE
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:moonbeam_third_party::utf8cpp>
  pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared
  $<BUILD_INTERFACE:moonbeam_third_party::modpbase64> $<INSTALL_INTERFACE:modpbase64>
  $<BUILD_INTERFACE:moonbeam_third_party::polyclipping> $<INSTALL_INTERFACE:polyclipping>)
set_target_properties(moonbeam_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON)
target_compile_options(moonbeam_core PRIVATE -fno-semantic-interposition)
