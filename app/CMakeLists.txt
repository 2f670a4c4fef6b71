find_package(X11 REQUIRED)

add_executable(moonbeam main.cpp)
moonbeam_sources(moonbeam cli desktop picture)
target_compile_definitions(moonbeam PRIVATE MOONBEAM_VERSION="${PROJECT_VERSION}" GLFW_INCLUDE_NONE)
target_link_libraries(moonbeam PRIVATE moonbeam_ui CLI11::CLI11 glad glfw PkgConfig::cairo PkgConfig::fontconfig
                                       PkgConfig::freetype PkgConfig::openal X11::X11 ${CMAKE_DL_LIBS})
# CLI11 is slow to optimise and runs once.
set_source_files_properties(cli/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
# Xlib defines common words as macros.
set_source_files_properties(desktop/x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
