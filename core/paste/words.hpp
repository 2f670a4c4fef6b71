#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The vocabulary of pasted shapes. To read another engine's spelling, add a word here and not a branch.
namespace moonbeam::pasted {

/// What the name of a type, a function or an element says of the shape.
enum class Form : std::uint8_t {
    unnamed,
    unknown,
    list,  ///< A vector or a container, which says nothing.
    polygon,
    chain,
    segment,
    circle,
    capsule,
    rect,       ///< Plain "rect", which is a corner and a size.
    rectangle,  ///< Any other name for one, which may be placed by its centre.
    box,        ///< Its sizes may be halves.
    bounds,
    unsupported,
};

constexpr bool names_a_shape(Form form) {
    return form >= Form::polygon;
}
constexpr bool names_a_box(Form form) {
    return form >= Form::rect && form <= Form::bounds;
}

/// What a key says of its value.
enum class Role : std::uint8_t {
    unkeyed,
    unknown,
    ignored,
    unsupported,
    type,
    points,
    shapes,
    x,
    y,
    z,
    // Pairs of numbers, from here to `scale`.
    position,
    centre,
    offset,
    size,
    span,  ///< A size that is measured from the position.
    half_size,
    min,
    max,
    scale,
    centre_x,
    centre_y,
    left,
    top,
    right,
    bottom,
    width,
    height,
    half_width,
    half_height,
    radius,
    diameter,
    angle,
    rotation,
    degrees,
    radians,
    count,
    chain,
    closed,
};
inline constexpr std::size_t role_count = static_cast<std::size_t>(Role::closed) + 1;

constexpr bool takes_a_pair(Role role) {
    return role >= Role::position && role <= Role::scale;
}

/// By the words within the name, so "b2MakeBox" and "set_as_box" are alike.
Form form_of(std::string_view name);
/// Case, underscores, an owner before a dot and a member's "m_" make no difference.
Role role_of(std::string_view key);

/// Only the letters of `name`, in lower case.
std::string letters_of(std::string_view name);
/// Whether `word` is a NaN or an infinity, as any language prints it.
bool is_not_finite(std::string_view word);

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool is_among(char c, std::string_view choices) {
    return choices.find(c) != std::string_view::npos;
}

}  // namespace moonbeam::pasted
