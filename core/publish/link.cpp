#include "core/publish/link.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <locale>

#include "core/io/compression/packed_bytes.hpp"

namespace moonbeam {
namespace {

// In the order of `Linked::Purpose`.
constexpr std::array<std::string_view, 3> link_starts{"#edit=", "#play=", "#lab="};

// Programs that find links in a message stop at some of base64's own characters.
std::string to_link_letters(std::string_view bytes) {
    std::string text = to_base64(bytes);
    std::ranges::replace(text, '+', '-');
    std::ranges::replace(text, '/', '_');
    std::erase(text, '=');
    return text;
}

std::string without_percent_codes(std::string_view text) {
    constexpr int hexadecimal = 16;
    std::string plain;
    for (const char letter : text) {
        plain += letter;
        // Each program on the way may code it once more, so what comes out is looked at again.
        while (plain.size() >= 3 && plain[plain.size() - 3] == '%') {
            const char* end = plain.data() + plain.size();
            unsigned code = 0;
            if (std::from_chars(end - 2, end, code, hexadecimal).ptr != end) break;
            plain.replace(plain.size() - 3, 3, 1, static_cast<char>(code));
        }
    }
    return plain;
}

// Mail and chat programs break a link into lines, quote those, and add punctuation or parameters to its end.
// The compressed data knows where it ends, and its checksum tells whether all of it has come.
Unpacked from_link_letters(std::string text) {
    constexpr std::size_t group = 4;
    std::erase_if(text, [](char letter) {
        return !std::isalnum(letter, std::locale::classic()) &&
               std::string_view("-_+/").find(letter) == std::string_view::npos;
    });
    // The source of a mail has "=3D" for "=". No compressed data starts with these letters.
    if (text.starts_with("3D")) text.erase(0, 2);
    if (text.size() % group == 1) text.pop_back();
    std::ranges::replace(text, '-', '+');
    std::ranges::replace(text, '_', '/');
    text.append((group - text.size() % group) % group, '=');
    return from_base64(std::move(text));
}

tl::unexpected<std::string> too_many_characters(std::size_t count) {
    return tl::make_unexpected(
        fmt::format("it has {} characters, and the limit for a link is {}", count, max_link_characters));
}

tl::unexpected<std::string> too_many_bytes() {
    return tl::make_unexpected(
        fmt::format("what it holds is larger than the limit of {} MiB for a link", max_bytes_in_link >> 20U));
}

}  // namespace

tl::expected<std::string, std::string> link_fragment(const Linked& linked) {
    if (linked.text.size() > max_bytes_in_link) return too_many_bytes();
    std::string fragment = std::string(link_starts.at(static_cast<std::size_t>(linked.purpose))) +
                           to_link_letters(to_zlib(linked.text));
    if (fragment.size() > max_link_characters) return too_many_characters(fragment.size());
    return fragment;
}

tl::expected<Linked, std::string> read_link_fragment(std::string_view as_received) {
    const std::string fragment = without_percent_codes(as_received);
    if (fragment.size() > max_link_characters) return too_many_characters(fragment.size());
    const auto* start =
        std::ranges::find_if(link_starts, [&](std::string_view each) { return fragment.starts_with(each); });
    if (start == link_starts.end())
        return tl::make_unexpected(R"(what follows its "#" does not start with "edit=", "play=" or "lab=")");
    Unpacked text = from_link_letters(fragment.substr(start->size())).and_then([](const std::string& packed) {
        return from_zlib_or_gzip(packed, max_bytes_in_link + 1);
    });
    if (!text)
        return tl::make_unexpected("it is damaged, or has lost its end on the way. Ask for all of it again");
    if (text->size() > max_bytes_in_link) return too_many_bytes();
    return Linked{static_cast<Linked::Purpose>(start - link_starts.begin()), std::move(*text)};
}

}  // namespace moonbeam
