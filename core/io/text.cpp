#include "core/io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace moonbeam {
namespace {

using namespace std::string_view_literals;

constexpr bool is_character(char32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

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

FileError error_after(std::string_view good_text, std::string cause) {
    return {std::move(cause), static_cast<std::uint32_t>(std::ranges::count(good_text, '\n') + 1), {}, {}};
}

tl::expected<std::string, FileError> from_wide(std::string_view bytes, Encoding encoding) {
    const auto take_unit = [&]() -> char32_t {
        if (bytes.size() < encoding.unit_size) return 0xFFFFFFFF;
        char32_t unit = 0;
        for (std::size_t i = 0; i < encoding.unit_size; ++i) {
            unit = unit << 8U |
                   static_cast<unsigned char>(bytes[encoding.big_endian ? i : encoding.unit_size - 1 - i]);
        }
        bytes.remove_prefix(encoding.unit_size);
        return unit;
    };
    std::string text;
    while (!bytes.empty()) {
        char32_t code = take_unit();
        if (encoding.unit_size == 2 && code >= 0xD800 && code < 0xDC00) {
            const char32_t low = take_unit();
            if (low >= 0xDC00 && low <= 0xDFFF) code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
        }
        if (!is_character(code)) {
            return tl::make_unexpected(
                error_after(text, fmt::format("this is not valid UTF-{} text", 8 * encoding.unit_size)));
        }
        append_character(text, code);
    }
    return text;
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
    const auto first = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (first < 0x80) return first;
    const auto more = static_cast<std::size_t>(std::countl_one(first) - 1);
    if (more < 1 || more > 3 || text.size() < more) return std::nullopt;
    char32_t code = first & (0x3FU >> more);
    for (const char next : text.substr(0, more)) {
        if ((static_cast<unsigned char>(next) & 0xC0U) != 0x80) return std::nullopt;
        code = code << 6U | (static_cast<unsigned char>(next) & 0x3FU);
    }
    constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
    if (code < smallest[more] || !is_character(code)) return std::nullopt;
    text.remove_prefix(more);
    return code;
}

void append_character(std::string& text, char32_t character) {
    constexpr std::array<char32_t, 3> needs_another_byte{0x80, 0x800, 0x10000};
    constexpr std::array<char32_t, 4> first_byte{0, 0xC0, 0xE0, 0xF0};
    auto more = static_cast<unsigned>(std::ranges::upper_bound(needs_another_byte, character) -
                                      needs_another_byte.begin());
    text += static_cast<char>(first_byte[more] | character >> (6 * more));
    while (more-- > 0) text += static_cast<char>(0x80U | (character >> (6 * more) & 0x3FU));
}

tl::expected<std::string, FileError> decode_text(std::string bytes) {
    const Encoding encoding = encoding_of(bytes);
    tl::expected<std::string, FileError> text =
        encoding.unit_size == 1 ? std::move(bytes) : from_wide(bytes, encoding);
    if (!text) return text;
    while (text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
    for (std::string_view rest = *text; !rest.empty();) {
        const std::optional<char32_t> character = take_character(rest);
        if (character.value_or(0) != 0) continue;
        return tl::make_unexpected(error_after(std::string_view(*text).substr(0, text->size() - rest.size()),
                                               character ? "a NUL byte: the file is damaged, or is not text"
                                                         : "this is not UTF-8 text; save the file as UTF-8"));
    }
    return text;
}

std::string valid_utf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) append_character(valid, take_character(text).value_or(0xFFFD));
    return valid;
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const char32_t character = take_character(text).value_or(0xFFFD);
        if (character < 0x20 || (character >= 0x7F && character < 0xA0)) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned>(character));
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

std::optional<double> parse_number(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t+");
    if (first == std::string_view::npos) return std::nullopt;
    std::string plain(text.substr(first, text.find_last_not_of(" \t") + 1 - first));
    std::ranges::replace(plain, ',', '.');
    double value = 0;

#ifdef __cpp_lib_to_chars
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
#else  // Emscripten, which has only the C locale.
    char* end = nullptr;
    value = std::strtod(plain.c_str(), &end);
    const std::errc error{};
#endif

    if (error != std::errc{} || end != plain.data() + plain.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::string count_of(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace moonbeam
