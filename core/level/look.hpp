#pragma once

#include <array>

#include "core/level/field.hpp"
#include "core/level/spelled.hpp"

namespace moonbeam {

/// Where scenery is drawn. `editor` is for a sketch to trace, which players never see.
enum class Shown : std::uint8_t { behind, front, editor };

constexpr std::array<Shown, 3> choices_of(Shown /*any*/) {
    return {Shown::behind, Shown::front, Shown::editor};
}
constexpr std::string_view name_of(Shown shown) {
    constexpr std::array names{"behind", "front", "editor-only"};
    return names[static_cast<std::size_t>(shown)];
}

/// How an object is drawn. None of it changes what the object does.
struct Look {
    PicturePath picture;
    PicturePath lit_picture;
    double tile = 0;
    double opacity = 1;
    bool flip_picture = false;
    Shown shown = Shown::behind;

    static constexpr auto fields() {
        return std::tuple{
            later_field(
                &Look::shown, "shown", "Shown",
                "For scenery: behind the rest of its layer, in front of everything, or only in the editor"),
            later_field(&Look::picture, "picture", "Picture",
                        "A PNG or JPEG file that is drawn in its place"),
            later_field(&Look::lit_picture, "lit_picture", "When lit",
                        "Its picture while light is on it, or for a gate while it is open"),
            later_field(&Look::tile, "tile", "Repeat every",
                        "The picture repeats at this width; 0 stretches it over the shape", any_size),
            later_field(&Look::flip_picture, "flip_picture", "Flip picture", "Left and right are swapped"),
            later_field(&Look::opacity, "opacity", "Opacity", "From 0, unseen, to 1", {0, 1})};
    }
    bool operator==(const Look&) const = default;
};

}  // namespace moonbeam
