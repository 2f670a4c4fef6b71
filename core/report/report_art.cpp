#include "core/report/report_art.hpp"

#include "core/draw/object_art.hpp"

namespace moonbeam {

Rgba color_of(const LevelReport& level, const RouteGroup& route) {
    const Meant meant = route.ruling.meant;
    if (!level.is_open(route)) return meant == Meant::no ? theme::text_dim : theme::warning;
    return meant == Meant::yes ? theme::player : meant == Meant::no ? theme::error : theme::accent;
}

void draw_heat(Sketch& sketch, const LevelReport& level) {
    constexpr Rgba cold = rgb(0x8A3FD0);
    constexpr Rgba middle = rgb(0xFF6A3D);
    constexpr Rgba hot = rgb(0xFFF0A0);
    constexpr double cells_in_a_radius = 2.6;
    for (const HeatMap::Spot& spot : level.heat) {
        // Otherwise the place where most plays end would outshine all that was tried before.
        const double warmth = std::sqrt(spot.heat);
        const Rgba color = warmth < 0.5 ? mix(cold, middle, 2 * warmth) : mix(middle, hot, 2 * warmth - 1);
        sketch.glow(spot.centre, level.heat_cell * cells_in_a_radius, color.faded(0.35 + 0.65 * warmth));
    }
}

void draw_route(Sketch& sketch, const LevelReport& level, const RouteGroup& route) {
    for (const Segment& leg : route.ruling.light) {
        sketch.line(leg.a, leg.b, theme::surround.faded(0.6), sketch.points(4));
        sketch.dashed(leg.a, leg.b, color_of(level, route), sketch.points(2));
    }
}

void draw_note_pins(Sketch& sketch, const LevelReport& level) {
    constexpr std::size_t highest_number = 99;
    const double width = sketch.points(20);
    // Pins on one spot stand in a row.
    std::map<std::pair<double, double>, int> pins_near;
    for (std::size_t i = 0; i < level.notes.size(); ++i) {
        constexpr int longest_row = 5;
        const Vec2 at = level.notes[i].note.at;
        const int before = pins_near[{std::round(at.x / width), std::round(at.y / width)}]++;
        draw_pin(sketch, at + Vec2{width * std::min(before, longest_row), 0},
                 i < highest_number ? std::to_string(i + 1) : "");
    }
}

}  // namespace moonbeam
