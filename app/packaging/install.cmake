include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(cmake_folder "${CMAKE_INSTALL_LIBDIR}/cmake/moonbeam")
install(TARGETS moonbeam_core EXPORT moonbeam-targets)
install(DIRECTORY core DESTINATION include/moonbeam FILES_MATCHING PATTERN "*.hpp")
install(EXPORT moonbeam-targets NAMESPACE moonbeam:: DESTINATION "${cmake_folder}")
write_basic_package_version_file(moonbeam-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES app/packaging/moonbeam-config.cmake "${PROJECT_BINARY_DIR}/moonbeam-config-version.cmake" DESTINATION "${cmake_folder}")
if(NOT MOONBEAM_APP)
  return()
endif()

set(MOONBEAM_MAINTAINER "" CACHE STRING "Who makes the package, as Name <address>; by default the last commit's author")
set(maintainer "${MOONBEAM_MAINTAINER}")
if(NOT maintainer)
  execute_process(COMMAND git log -1 "--format=%an <%ae>" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
                  OUTPUT_VARIABLE maintainer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(NOT maintainer)
  set(maintainer "The Moonbeam project")
endif()

install(TARGETS moonbeam)
install(DIRECTORY levels DESTINATION share/moonbeam FILES_MATCHING PATTERN "*.json" PATTERN "*.png" PATTERN "*.jpg")
install(FILES docs/moonbeam.schema.json DESTINATION share/moonbeam)
# There once `./run player` has built it, as `./run package` does.
install(FILES "${PROJECT_BINARY_DIR}/moonbeam-player.html" DESTINATION share/moonbeam OPTIONAL)
install(FILES app/packaging/moonbeam.desktop DESTINATION share/applications)
install(FILES app/packaging/moonbeam.svg DESTINATION share/icons/hicolor/scalable/apps)
install(CODE "set(build_folder [[${PROJECT_BINARY_DIR}]])
              set(version [[${PROJECT_VERSION}]])
              set(maintainer [[${maintainer}]])")
install(SCRIPT app/packaging/documents.cmake)
install(FILES "${PROJECT_BINARY_DIR}/packaging/moonbeam.6.gz" DESTINATION share/man/man6)
install(FILES "${PROJECT_BINARY_DIR}/packaging/copyright" "${PROJECT_BINARY_DIR}/packaging/changelog.gz"
        DESTINATION share/doc/moonbeam)
install(FILES README.md DESTINATION share/doc/moonbeam)
install(DIRECTORY docs DESTINATION share/doc/moonbeam FILES_MATCHING PATTERN "*.md" PATTERN "*.png"
        PATTERN "*.cpp" PATTERN CMakeLists.txt)

set(CPACK_PACKAGE_CONTACT "${maintainer}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "level editor and sandbox for 2D light puzzles")
set(CPACK_PACKAGE_DESCRIPTION "Design, solve and play puzzles of mirrors and light,\nand debug 2D collision by looking at it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# As for Tiled. Debian wants a package of the section "games" to install into /usr/games.
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# OpenGL is loaded at run time, so the scan of linked libraries misses it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-wqy-microhei, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libexpected-dev, libpugixml-dev, libmodpbase64-dev, zlib1g-dev, libzstd-dev, libpolyclipping-dev, libstb-dev, libexif-dev")
include(CPack)
