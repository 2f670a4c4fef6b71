#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/vec2.hpp"

// How a note's text is set. It is centred on the note's position.
namespace moonbeam {

inline constexpr double note_line_height = 21;

/// The lines that are shown, wrapped and safe to draw.
std::vector<std::string> note_lines(std::string_view text);

/// About how much room the text takes, whatever the font.
Vec2 note_size(std::string_view text);

}  // namespace moonbeam
