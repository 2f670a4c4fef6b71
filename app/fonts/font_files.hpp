#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <filesystem>
#include <string>

// Font files are read once and kept until the program ends, because ImGui and Cairo go on pointing into them.
namespace moonbeam {

/// Empty if the file cannot be read.
std::string& font_bytes(const std::filesystem::path& file);
/// Null if it is no font.
FT_Face open_font(const std::filesystem::path& file, int index);

}  // namespace moonbeam
