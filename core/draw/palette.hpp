#pragma once

#include "core/draw/theme.hpp"
#include "core/level/theme_choice.hpp"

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
