#include "core/publish/link.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/io/exchange/packed_bytes.hpp"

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

Unpacked from_link_letters(std::string text) {
    constexpr std::size_t group = 4;
    // The punctuation of a sentence often comes along with a link.
    text.erase(text.find_last_not_of(".,;:!?)]") + 1);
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

tl::expected<Linked, std::string> read_link_fragment(std::string_view fragment) {
    if (fragment.size() > max_link_characters) return too_many_characters(fragment.size());
    const auto* start =
        std::ranges::find_if(link_starts, [&](std::string_view each) { return fragment.starts_with(each); });
    if (start == link_starts.end())
        return tl::make_unexpected(R"(what follows its "#" does not start with "edit=", "play=" or "lab=")");
    Unpacked text = from_link_letters(std::string(fragment.substr(start->size())))
                        .and_then([](const std::string& packed) {
                            return from_zlib_or_gzip(packed, max_bytes_in_link + 1);
                        });
    if (!text)
        return tl::make_unexpected("it is damaged, or has lost its end on the way. Ask for all of it again");
    if (text->size() > max_bytes_in_link) return too_many_bytes();
    return Linked{static_cast<Linked::Purpose>(start - link_starts.begin()), std::move(*text)};
}

}  // namespace moonbeam
