#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/geometry/vec2.hpp"

// How a note's text is set. The measures are for the usual text size.
namespace moonbeam {

inline constexpr double note_line_height = 21;

/// The height at which a line's letters are drawn, for a note of `share` times the usual size.
constexpr double note_text_height(double share) {
    return note_line_height * share * 0.86;
}

/// Safe to draw. `longest_line` is in Latin letters, and at least 1.
std::vector<std::string> wrapped_lines(std::string_view text, std::size_t longest_line,
                                       std::size_t most_lines);
/// The lines of a note that are shown.
std::vector<std::string> note_lines(std::string_view text);

/// About how much room the text takes, whatever the font.
Vec2 note_size(std::string_view text);

}  // namespace moonbeam
