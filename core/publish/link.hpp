#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tl/expected.hpp>

// A text in an address, after the "#", which a browser sends to no server.
namespace moonbeam {

/// Browsers take ten times as many, but few programs that pass a link on do.
inline constexpr std::size_t max_link_characters = 100'000;
inline constexpr std::size_t max_bytes_in_link = std::size_t{4} << 20U;

struct Linked {
    enum class Purpose : std::uint8_t { edit, play, lab };

    Purpose purpose = Purpose::edit;
    std::string text;

    bool operator==(const Linked&) const = default;
};

/// Such as "#play=eNqr…". Fails, with the reason, past a limit.
tl::expected<std::string, std::string> link_fragment(const Linked& linked);
/// It may have been through mail or chat. Fails, with the reason, for one that is damaged or past a limit.
tl::expected<Linked, std::string> read_link_fragment(std::string_view as_received);

}  // namespace moonbeam
