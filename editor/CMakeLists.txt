add_library(moonbeam_model STATIC)
moonbeam_sources(moonbeam_model document document/edits derived tools shapes lab captures workspace commands)
target_link_libraries(moonbeam_model PUBLIC moonbeam::core moonbeam_levels PRIVATE moonbeam_third_party::polyclipping)

add_library(moonbeam_ui STATIC)
moonbeam_sources(moonbeam_ui ui ui/*)
target_link_libraries(moonbeam_ui PUBLIC moonbeam_model PkgConfig::imgui)
