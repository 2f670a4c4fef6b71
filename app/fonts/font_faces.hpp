#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace moonbeam {

enum class FontWeight : std::uint8_t { regular, semibold };

struct FontFace {
    std::filesystem::path file;
    int index = 0;  ///< Within the file.
    std::function<bool(char32_t character)> has;
};

/// Inter, and after it the substitutes in order. The window and the pictures both choose from these.
std::vector<FontFace> font_faces(FontWeight weight);

/// The first of the faces that has `character`.
inline std::optional<std::size_t> face_for(const std::vector<FontFace>& faces, char32_t character) {
    const auto found = std::ranges::find_if(faces, [&](const FontFace& face) { return face.has(character); });
    if (found == faces.end()) return std::nullopt;
    return static_cast<std::size_t>(found - faces.begin());
}

// Font files are read once and kept until the program ends, because ImGui and Cairo go on pointing into them.

/// Empty if the file cannot be read.
std::string& font_bytes(const std::filesystem::path& file);
/// Null if it is no font.
FT_Face open_font(const std::filesystem::path& file, int index);

}  // namespace moonbeam
