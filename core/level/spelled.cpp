#include "core/level/spelled.hpp"

#include <fmt/core.h>

#include <charconv>

namespace moonbeam {

std::optional<Tint> Tint::from_text(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::string digits(text);
    if (text.size() == 3) digits = {text[0], text[0], text[1], text[1], text[2], text[2]};
    Tint tint;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, tint.hex, 16).ptr != end)
        return std::nullopt;
    return tint;
}

std::string Tint::text() const {
    return fmt::format("#{:06x}", hex);
}

}  // namespace moonbeam
