#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/draw/picture.hpp"
#include "core/geometry/bounds.hpp"

namespace moonbeam {

struct Rgba {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    constexpr Rgba faded(double opacity) const {
        return {red, green, blue, static_cast<std::uint8_t>(alpha * opacity)};
    }
    bool operator==(const Rgba&) const = default;
};

constexpr Rgba rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex)};
}

constexpr Rgba mix(Rgba from, Rgba to, double fraction) {
    const auto part = [fraction](std::uint8_t a, std::uint8_t b) {
        return static_cast<std::uint8_t>(a + (b - a) * fraction);
    };
    return {part(from.red, to.red), part(from.green, to.green), part(from.blue, to.blue),
            part(from.alpha, to.alpha)};
}

enum class Primitive : std::uint8_t {
    line,      ///< Two points; `size` is the width.
    outline,   ///< A closed run of points; `size` is the width.
    convex,    ///< A filled convex polygon, clockwise on screen.
    polygon,   ///< Any polygon, which may have holes, filled by the even-odd rule.
    disc,      ///< A centre; `size` is the radius.
    glow,      ///< A disc that fades to nothing at its rim, as `glow_falloff` gives it.
    gradient,  ///< Two corners; `color` at the top and `second_color` at the bottom.
    text,      ///< The centre of `texts[text]`; `size` is its height.
    clip,      ///< Two corners that cut off all that follows; with no points, nothing is cut off any more.
};

/// A glow's opacity at evenly spaced distances from its centre to its rim.
inline constexpr std::array glow_falloff{1.0, 0.5, 0.2, 0.05, 0.0};

struct Command {
    Primitive primitive = Primitive::line;
    Rgba color;
    Rgba second_color;
    float size = 0;
    std::uint32_t first_point = 0;
    std::uint32_t point_count = 0;
    std::uint32_t text = 0;
    /// For a polygon: it runs from `color` at its highest point to `second_color` at its lowest.
    bool shaded = false;
    /// For a polygon: from 1, the place in `pictures` of what fills it, at the opacity of `color`.
    std::uint32_t picture = 0;
    /// For text: the share of its width that lies left of the point.
    float anchor = 0.5F;
    /// For a gradient or a shaded polygon on a board that lies on its side: its top is on the right.
    bool sideways = false;
    /// For a polygon: its part of `hole_starts`.
    std::uint32_t first_hole = 0;
    std::uint32_t hole_count = 0;
};

/// How a picture lies: its top left corner, and its top and left sides from there.
struct PictureFill {
    std::shared_ptr<const Picture> picture;
    Vec2 origin;
    Vec2 across;
    Vec2 down;
    bool repeats = false;
};

/// A picture as plain data, in pixels, back to front. Painters replay it and decide nothing.
struct DisplayList {
    std::vector<Command> commands;
    std::vector<Vec2> points;
    std::vector<std::string> texts;
    std::vector<PictureFill> pictures;
    std::vector<std::uint32_t> hole_starts;  ///< Where each hole begins among its polygon's points.

    std::span<const Vec2> points_of(const Command& command) const {
        return std::span(points).subspan(command.first_point, command.point_count);
    }
    std::span<const std::uint32_t> hole_starts_of(const Command& command) const {
        return std::span(hole_starts).subspan(command.first_hole, command.hole_count);
    }
    /// Calls `visit` with the points round a polygon, and then with those of each hole.
    template <class Visit>
    void for_each_ring(const Command& command, const Visit& visit) const {
        std::uint32_t from = 0;
        for (const std::uint32_t to : hole_starts_of(command)) {
            visit(points_of(command).subspan(from, to - from));
            from = to;
        }
        visit(points_of(command).subspan(from));
    }
    void clear() {
        commands.clear();
        points.clear();
        texts.clear();
        pictures.clear();
        hole_starts.clear();
    }
};

}  // namespace moonbeam
