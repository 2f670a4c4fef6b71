#pragma once

#include "core/draw/display_list.hpp"
#include "core/level/color.hpp"
#include "core/level/theme_choice.hpp"

namespace moonbeam::theme {

inline constexpr Rgba surround = rgb(0x0A0D16);
inline constexpr Rgba sky_top = rgb(0x0D1430);
inline constexpr Rgba sky_bottom = rgb(0x1F2B52);
inline constexpr Rgba star = rgb(0xCBD6FF);
inline constexpr Rgba border = rgb(0x3A4770);
inline constexpr Rgba grid = rgb(0x93A6E8);

inline constexpr Rgba wall_body = rgb(0x2E3752);
inline constexpr Rgba wall_edge = rgb(0x74809F);
inline constexpr Rgba mirror_front = rgb(0xB5F0FF);
inline constexpr Rgba mirror_back = rgb(0x8A6A55);
inline constexpr Rgba mirror_body = rgb(0x28485F);
inline constexpr Rgba house_roof_lit = rgb(0xD9705A);
inline constexpr Rgba house_body_lit = rgb(0xC99655);
inline constexpr Rgba window_dark = rgb(0x161B30);
inline constexpr Rgba cloud = rgb(0x66719A);
inline constexpr Rgba cloud_light = rgb(0xA3AED2);
inline constexpr Rgba splitter = rgb(0xC9B6FF);
inline constexpr Rgba glass = rgb(0x9FE0F0);
inline constexpr Rgba gate = rgb(0xF29B5C);
inline constexpr Rgba owl = rgb(0x7C6858);
inline constexpr Rgba ball = rgb(0xE88B9A);
inline constexpr Rgba crate = rgb(0xC9A06A);
inline constexpr Rgba owl_face = rgb(0xCDBBA3);
inline constexpr Rgba note = rgb(0xB4C0E4);
inline constexpr Rgba motion = rgb(0xB79CFF);
inline constexpr Rgba warm = rgb(0xFFCF70);
inline constexpr Rgba window_lit = rgb(0xFFF3C4);

inline constexpr Rgba accent = rgb(0x6EA8FF);
inline constexpr Rgba player = rgb(0x6FE3B4);
inline constexpr Rgba guide = rgb(0xF08AE0);
inline constexpr Rgba warning = rgb(0xF5B84F);
inline constexpr Rgba error = rgb(0xFF7A7A);
inline constexpr Rgba text = rgb(0xE2E7F5);
inline constexpr Rgba text_dim = rgb(0x949EBB);

constexpr Rgba of(Color color) {
    constexpr std::array colors{rgb(0x000000), rgb(0xFF6464), rgb(0x5EEB7E), rgb(0xFFE355),
                                rgb(0x6490FF), rgb(0xFF70E6), rgb(0x56E8F0), rgb(0xF2F1DE)};
    return colors[static_cast<std::size_t>(color)];
}

}  // namespace moonbeam::theme

namespace moonbeam {

/// The colours of a level, once its theme has been worked out. The defaults are the theme "night".
struct Palette {
    Skyline skyline = Skyline::hills;
    Rgba sky_top = theme::sky_top;
    Rgba sky_bottom = rgb(0x2A3A6B);
    Rgba ground = rgb(0x39405E);
    Rgba ground_edge = rgb(0x5E9A86);
    Rgba water = rgb(0x3F7FC4);
    Rgba beam = theme::of(Color::white);
    Rgba mirror = theme::mirror_front;
    Rgba house = rgb(0x535A82);
    Rgba roof = rgb(0x8A4E63);
    Rgba gate = theme::gate;
    Rgba text = theme::note;
    int stars = 110;

    /// Light keeps its red, green and blue in every theme, because the rules go by them.
    Rgba of(Color light) const { return light == Color::white ? beam : theme::of(light); }
};

Palette palette_of(const ThemeChoice& choice);
/// The colour that `tint` of a theme choice stands for.
Rgba Palette::*color_behind(std::optional<Tint> ThemeChoice::*tint);

}  // namespace moonbeam
