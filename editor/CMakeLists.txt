# Only the toolkit, the window and each part's folder of panels know ImGui.
add_library(moonbeam_model STATIC)
moonbeam_sources(moonbeam_model . shell shapes lab captures level level/edits level/document level/derived level/tools level/pack
                 level/files level/plays level/view level/commands)
target_link_libraries(moonbeam_model PUBLIC moonbeam::core moonbeam_levels)

add_library(moonbeam_ui STATIC)
moonbeam_sources(moonbeam_ui toolkit */panels window)
target_link_libraries(moonbeam_ui PUBLIC moonbeam_model PkgConfig::imgui)
# Panels change most often, and a change compiles the whole batch again.
set_target_properties(moonbeam_ui PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
