#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace moonbeam {

/// A value that files hold as text of its own kind. `expected` words that for an error, and `pattern` for
/// the schema.
template <class Value>
concept Spelled = requires(Value value, std::string_view text) {
    value = *Value::from_text(text);
    value.text();
    Value::expected;
    Value::pattern;
};

/// A colour to draw with. It has nothing to do with the colours of light that the rules know.
struct Tint {
    std::uint32_t hex = 0;  ///< 0xRRGGBB.

    static constexpr std::string_view expected = "a colour such as \"#ffcc66\"";
    static constexpr std::string_view pattern = "^#?([0-9a-fA-F]{3}){1,2}$";
    static std::optional<Tint> from_text(std::string_view text);
    std::string text() const;
    bool operator==(const Tint&) const = default;
};

/// A PNG or JPEG file. In a level's file, a relative path starts at that file's folder.
struct PicturePath {
    std::string path;

    static constexpr std::string_view expected = "the path of a picture, in quotes";
    static constexpr std::string_view pattern = "^";
    static std::optional<PicturePath> from_text(std::string_view text) {
        return PicturePath{std::string(text)};
    }
    const std::string& text() const { return path; }
    bool empty() const { return path.empty(); }
    bool operator==(const PicturePath&) const = default;
};

}  // namespace moonbeam
