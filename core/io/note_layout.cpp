#include "core/io/note_layout.hpp"

#include <algorithm>

#include "core/io/text.hpp"

namespace moonbeam {
namespace {

// From the Chinese radicals on, most characters are twice as wide as a Latin letter.
std::size_t columns_of(char32_t character) {
    constexpr char32_t first_wide = 0x2E80;
    return character >= first_wide ? 2 : 1;
}

}  // namespace

std::vector<std::string> wrapped_lines(std::string_view text, std::size_t longest_line,
                                       std::size_t most_lines) {
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() < most_lines) {
        std::string_view rest = text;
        for (std::size_t columns = 0; columns < longest_line && !rest.empty() && rest.front() != '\n';)
            columns += columns_of(take_character(rest).value_or(0));
        std::size_t end = text.size() - rest.size();
        if (const std::size_t space = text.rfind(' ', end);
            !rest.empty() && rest.front() != '\n' && space != std::string_view::npos)
            end = space;
        lines.push_back(printable(text.substr(0, end)));
        text.remove_prefix(end < text.size() && (text[end] == ' ' || text[end] == '\n') ? end + 1 : end);
    }
    return lines;
}

std::vector<std::string> note_lines(std::string_view text) {
    constexpr std::size_t longest_line = 52;
    constexpr std::size_t most_lines = 12;
    return wrapped_lines(text, longest_line, most_lines);
}

Vec2 note_size(std::string_view text) {
    constexpr double byte_width = 0.36;  // In line heights. Wide scripts take more bytes a character.
    constexpr std::size_t fewest_bytes = 3;
    const std::vector<std::string> lines = note_lines(text);
    std::size_t widest = fewest_bytes;
    for (const std::string& line : lines) widest = std::max(widest, line.size());
    const std::size_t rows = std::max<std::size_t>(lines.size(), 1);
    return Vec2{static_cast<double>(widest) * byte_width, static_cast<double>(rows)} * note_line_height;
}

}  // namespace moonbeam
