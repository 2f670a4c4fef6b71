#pragma once

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

#include "core/level/count_of.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam {

/// Stands in for what cannot be read or drawn.
inline constexpr char32_t replacement_character = 0xFFFD;

/// Turns UTF-8, UTF-16 or UTF-32, with or without a byte order mark, into plain valid UTF-8.
tl::expected<std::string, FileError> decode_text(std::string bytes);

/// UTF-16 and UTF-32 have a zero in their first ASCII character.
inline bool is_wide_text(std::string_view bytes) {
    return bytes.substr(0, 4).find('\0') != std::string_view::npos;
}

/// Takes the first character off `text`, which is not empty. A byte that is not UTF-8 gives nothing.
std::optional<char32_t> take_character(std::string_view& text);

void append_character(std::string& text, char32_t character);

/// U+0000 to U+001F and U+007F to U+009F, which a terminal may take for commands.
bool is_control(char32_t character);

/// One of the codes, such as U+FFFF, that Unicode never assigns. Some libraries refuse them.
bool is_noncharacter(char32_t character);

/// `text` with each byte that is not UTF-8 replaced by U+FFFD.
std::string valid_utf8(std::string_view text);

/// `text` made safe for one line of a terminal or a label: control characters and noncharacters are shown
/// as escapes.
std::string printable(std::string_view text);

/// `text`, cut to `characters` with an ellipsis if it is longer.
std::string shortened(std::string_view text, std::size_t characters);

/// A name from a file, in quotes and short enough for a message.
std::string in_quotes(std::string_view name);

/// Changes ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

/// The one of `known` that takes the fewest single-letter edits to reach from `word`.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known);

/// The shortest text that reads back as exactly `value`.
std::string number_text(double value);

/// The number that `text` starts with, as `std::from_chars` reads it.
std::from_chars_result read_number(std::string_view text, double& number);

/// With a dash for each character that some system does not allow in the name of a file.
std::string as_file_name(std::string_view text);

/// Reads a typed number. Either "." or "," is the decimal mark, whatever the locale.
std::optional<double> parse_number(std::string_view text);

}  // namespace moonbeam
