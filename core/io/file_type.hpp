#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace moonbeam {

enum class FileType : std::uint8_t {
    unknown,  ///< Nothing that is told apart here. A reader may still try it, and will say what is wrong.
    level,
    pack,
    replay,
    progress,
    playtest,
    capture,
    tiled_map_xml,
    tiled_map_json,
    ray_optics_scene,
    tiled_tileset,
    tiled_template,
    tiled_project,
    tiled_world,
    ldtk_project,
    web_page,
    svg,
    other_xml,
    png,
    jpeg,
    gif,
    webp,
    pdf,
    rich_text,
    zip,
    gzip,
};

/// In lower case, with its dot.
std::string ending_of(const std::filesystem::path& path);

/// Its first bytes. None for standard input, a pipe or a device, which could not be read again or might never
/// end.
std::string start_of_file(const std::filesystem::path& path, std::size_t most);

/// What a file is, by its content and never by its name. Text may be in any Unicode encoding. The file need
/// not be valid: it is read only as far as it takes to tell.
FileType type_of_bytes(std::string_view bytes);

/// Unknown if the file cannot be read, or is a pipe that could not be read a second time.
FileType type_of_file(const std::filesystem::path& path);

/// The "format" of one of Moonbeam's own types, such as "moonbeam-level".
std::string_view format_of(FileType type);

/// To follow "this is" in a message: "a Tiled map", "a PNG picture".
std::string_view describe(FileType type);

/// A Tiled map or a Ray Optics scene, of which `import_level_with` makes a level.
bool is_importable(FileType type);

/// Known to be something other than one of Moonbeam's own JSON files.
bool is_foreign(FileType type);

}  // namespace moonbeam
