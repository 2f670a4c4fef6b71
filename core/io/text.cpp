#include "core/io/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace moonbeam {
namespace {

using namespace std::string_view_literals;

struct Encoding {
    std::size_t unit_size = 1;
    bool big_endian = false;
};

// Without a byte order mark the zero bytes tell, because the first character of JSON is ASCII.
Encoding encoding_of(std::string_view bytes) {
    if (bytes.size() < 4) return {};
    if (bytes.starts_with("\0\0"sv) && bytes[3] != 0) return {4, true};
    if (bytes.substr(2, 2) == "\0\0"sv && bytes[0] != 0) return {4, false};
    if (bytes.starts_with("\xFE\xFF") || (bytes[0] == 0 && bytes[1] != 0)) return {2, true};
    if (bytes.starts_with("\xFF\xFE") || (bytes[0] != 0 && bytes[1] == 0)) return {2, false};
    return {};
}

template <class Text>
tl::unexpected<FileError> error_after(const Text& text, std::ptrdiff_t good_length, std::string cause) {
    const auto line = std::count(text.begin(), text.begin() + good_length, '\n') + 1;
    return tl::make_unexpected(FileError{std::move(cause), static_cast<std::uint32_t>(line), {}, {}});
}

template <class Unit>
std::basic_string<Unit> units_of(std::string_view bytes, Encoding encoding) {
    std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
    for (std::size_t i = 0; i < units.size() * sizeof(Unit); ++i) {
        const std::size_t place = i % sizeof(Unit);
        const std::size_t shift = 8 * (encoding.big_endian ? sizeof(Unit) - 1 - place : place);
        units[i / sizeof(Unit)] |= static_cast<Unit>(Unit{static_cast<unsigned char>(bytes[i])} << shift);
    }
    return units;
}

// The library's checking conversions throw, which the web player cannot catch. Text is valid if it comes back
// from UTF-8 unchanged.
template <class Unit>
tl::expected<std::string, FileError> from_wide(std::string_view bytes, Encoding encoding) {
    // The closing space keeps half a surrogate pair from reaching past the end.
    const std::basic_string<Unit> units = units_of<Unit>(bytes, encoding) + Unit{' '};
    std::string text;
    std::basic_string<Unit> back;
    const auto valid_end = [&] { return utf8::find_invalid(text.begin(), text.end()); };
    if constexpr (std::is_same_v<Unit, char16_t>) {
        utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
        utf8::unchecked::utf8to16(text.begin(), valid_end(), std::back_inserter(back));
    } else {
        utf8::unchecked::utf32to8(units.begin(), units.end(), std::back_inserter(text));
        utf8::unchecked::utf8to32(text.begin(), valid_end(), std::back_inserter(back));
    }
    const auto changed = std::mismatch(units.begin(), units.end(), back.begin(), back.end()).first;
    if (changed != units.end() || bytes.size() % sizeof(Unit) != 0)
        return error_after(units, changed - units.begin(),
                           fmt::format("this is not valid UTF-{} text", 8 * sizeof(Unit)));
    text.pop_back();
    return text;
}

tl::expected<std::string, FileError> as_utf8(std::string bytes) {
    const Encoding encoding = encoding_of(bytes);
    if (encoding.unit_size == sizeof(char16_t)) return from_wide<char16_t>(bytes, encoding);
    if (encoding.unit_size == sizeof(char32_t)) return from_wide<char32_t>(bytes, encoding);
    return bytes;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0U);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::optional<char32_t> take_character(std::string_view& text) {
    constexpr std::size_t longest_character = 4;
    const char* next = text.data();
    const bool ascii = static_cast<unsigned char>(*next) < 0x80;
    if (!ascii && utf8::find_invalid(next, next + std::min(text.size(), longest_character)) == next) {
        text.remove_prefix(1);
        return std::nullopt;
    }
    const char32_t character = utf8::unchecked::next(next);
    text.remove_prefix(static_cast<std::size_t>(next - text.data()));
    return character;
}

void append_character(std::string& text, char32_t character) {
    utf8::unchecked::append(character, std::back_inserter(text));
}

bool is_control(char32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

bool is_noncharacter(char32_t character) {
    const bool ends_a_plane = (character & 0xFFFFU) >= 0xFFFE;
    return ends_a_plane || (character >= 0xFDD0 && character <= 0xFDEF);
}

tl::expected<std::string, FileError> decode_text(std::string bytes) {
    tl::expected<std::string, FileError> text = as_utf8(std::move(bytes));
    if (!text) return text;
    std::size_t marks = 0;
    while (utf8::starts_with_bom(text->data() + marks, text->data() + text->size()))
        marks += sizeof(utf8::bom);
    text->erase(0, marks);
    const auto invalid = utf8::find_invalid(text->begin(), text->end());
    if (const auto nul = std::find(text->begin(), invalid, '\0'); nul != invalid)
        return error_after(*text, nul - text->begin(), "a NUL byte: the file is damaged, or is not text");
    if (invalid != text->end())
        return error_after(*text, invalid - text->begin(), "this is not UTF-8 text; save the file as UTF-8");
    return text;
}

std::string valid_utf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) append_character(valid, take_character(text).value_or(replacement_character));
    return valid;
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const char32_t character = take_character(text).value_or(replacement_character);
        if (is_control(character)) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned>(character));
        } else if (is_noncharacter(character)) {
            shown += fmt::format("\\u{{{:x}}}", static_cast<unsigned>(character));
        } else {
            append_character(shown, character);
        }
    }
    return shown;
}

std::string shortened(std::string_view text, std::size_t characters) {
    std::string_view rest = text;
    for (std::size_t i = 0; i < characters && !rest.empty(); ++i) take_character(rest);
    return std::string(text.substr(0, text.size() - rest.size())) + (rest.empty() ? "" : "…");
}

std::string in_quotes(std::string_view name) {
    constexpr std::size_t longest_name = 60;
    return '"' + shortened(name, longest_name) + '"';
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known) {
    const std::string start = lower_case(word.substr(0, 32));
    return *std::ranges::min_element(known, {},
                                     [&](std::string_view each) { return edit_distance(start, each); });
}

std::string number_text(double value) {
    return fmt::format("{}", value + 0.0);
}

// The standard library of Emscripten, and that of macOS, lack this.
std::from_chars_result read_number(std::string_view text, double& number) {
    const auto read = fast_float::from_chars(text.data(), text.data() + text.size(), number);
    return {read.ptr, read.ec};
}

std::optional<double> parse_number(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t+");
    if (first == std::string_view::npos) return std::nullopt;
    std::string plain(text.substr(first, text.find_last_not_of(" \t") + 1 - first));
    std::ranges::replace(plain, ',', '.');
    double value = 0;

    const auto [end, error] = read_number(plain, value);
    if (error != std::errc{} || end != plain.data() + plain.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::string as_file_name(std::string_view text) {
    const auto is_forbidden = [](char each) {
        return static_cast<unsigned char>(each) < ' ' ||
               std::string_view(R"(/\:*?"<>|)").find(each) != std::string_view::npos;
    };
    // A leading dot would hide the file.
    std::string name(text.substr(std::min(text.find_first_not_of(". "), text.size())));
    std::ranges::replace_if(name, is_forbidden, '-');
    return name.empty() ? "Untitled" : name;
}

}  // namespace moonbeam
