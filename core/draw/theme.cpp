#include "core/draw/theme.hpp"

#include <algorithm>

namespace moonbeam {
namespace {

using TintLink = std::pair<std::optional<Tint> ThemeChoice::*, Rgba Palette::*>;

constexpr std::array<TintLink, std::tuple_size_v<decltype(ThemeChoice::tint_fields())>> tint_links{{
    {&ThemeChoice::sky_top, &Palette::sky_top},
    {&ThemeChoice::sky_bottom, &Palette::sky_bottom},
    {&ThemeChoice::ground, &Palette::ground},
    {&ThemeChoice::ground_edge, &Palette::ground_edge},
    {&ThemeChoice::water, &Palette::water},
    {&ThemeChoice::beam, &Palette::beam},
    {&ThemeChoice::mirror, &Palette::mirror},
    {&ThemeChoice::house, &Palette::house},
    {&ThemeChoice::roof, &Palette::roof},
    {&ThemeChoice::gate, &Palette::gate},
    {&ThemeChoice::text, &Palette::text},
}};

Palette shipped_palette(ThemeName name) {
    // clang-format off
    switch (name) {
        case ThemeName::inherited:
        case ThemeName::night: break;
        case ThemeName::dusk:
            return {.skyline = Skyline::dunes, .sky_top = rgb(0x24154A), .sky_bottom = rgb(0xB5524F),
                    .ground = rgb(0x452640), .ground_edge = rgb(0xEDA566), .water = rgb(0x3FA7B0),
                    .beam = rgb(0xFFF0C2), .mirror = rgb(0xC8F4FF), .house = rgb(0x96707A), .roof = rgb(0x2F7480),
                    .gate = rgb(0xFFD45C), .text = rgb(0xFFE2CC), .stars = 45};
        case ThemeName::frost:
            return {.skyline = Skyline::peaks, .sky_top = rgb(0x071A2E), .sky_bottom = rgb(0x1F6672),
                    .ground = rgb(0x4A6488), .ground_edge = rgb(0xEAF5FF), .water = rgb(0x62B8DC),
                    .beam = rgb(0xFFF6D8), .mirror = rgb(0xD6C8FF), .house = rgb(0x85463F), .roof = rgb(0xD5E3F2),
                    .gate = rgb(0xFFA96B), .text = rgb(0xCDEBF0), .stars = 150};
        case ThemeName::forest:
            return {.skyline = Skyline::pines, .sky_top = rgb(0x081712), .sky_bottom = rgb(0x2F5540),
                    .ground = rgb(0x473527), .ground_edge = rgb(0x8DBB4C), .water = rgb(0x3C9A94),
                    .beam = rgb(0xFBF7C8), .mirror = rgb(0xD2F6EA), .house = rgb(0x77684F), .roof = rgb(0xA5482F),
                    .gate = rgb(0xF2B45C), .text = rgb(0xD3E4BC), .stars = 60};
        case ThemeName::deep:
            return {.skyline = Skyline::peaks, .sky_top = rgb(0x0B5470), .sky_bottom = rgb(0x06122E),
                    .ground = rgb(0x38326A), .ground_edge = rgb(0xF0809A), .water = rgb(0x58D8D0),
                    .beam = rgb(0xDFFFF4), .mirror = rgb(0xFFE3F2), .house = rgb(0x4F7C8C), .roof = rgb(0xC98A4B),
                    .gate = rgb(0xFFC15C), .text = rgb(0xB8EAF0), .stars = 0};
        case ThemeName::blueprint:
            return {.skyline = Skyline::none, .sky_top = rgb(0x123C7A), .sky_bottom = rgb(0x0E3168),
                    .ground = rgb(0x3A6CB8), .ground_edge = rgb(0xD9E9FF), .water = rgb(0x6CC4F0),
                    .beam = rgb(0xFFF7C0), .mirror = rgb(0xFFFFFF), .house = rgb(0x5B8AD0), .roof = rgb(0xC5DAF7),
                    .gate = rgb(0xFFB35C), .text = rgb(0xD9E9FF), .stars = 0};
    }
    // clang-format on
    return {};
}

}  // namespace

Palette palette_of(const ThemeChoice& choice) {
    Palette palette = shipped_palette(choice.base);
    if (choice.skyline != Skyline::inherited) palette.skyline = choice.skyline;
    for (const auto& [tint, color] : tint_links) {
        if (const std::optional<Tint>& chosen = choice.*tint) palette.*color = rgb(chosen->hex);
    }
    return palette;
}

Rgba Palette::*color_behind(std::optional<Tint> ThemeChoice::*tint) {
    return std::ranges::find(tint_links, tint, &TintLink::first)->second;
}

}  // namespace moonbeam
